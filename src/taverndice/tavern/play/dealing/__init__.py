"""A game from its stakes to its payout, and taking any of that back."""
