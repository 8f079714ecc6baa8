"""People, purses, tables, side bets and recaps, kept in one SQLite file."""
