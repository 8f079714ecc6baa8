"""Tables and their formats, moves, side bets and undo."""
