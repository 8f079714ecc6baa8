"""What every game shares: dice, money, prompts and moves, errors."""
