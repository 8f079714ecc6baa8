"""Side bets on the next roll."""
