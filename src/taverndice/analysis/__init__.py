"""What works on any game: simulation, bankroll, luck against skill."""
