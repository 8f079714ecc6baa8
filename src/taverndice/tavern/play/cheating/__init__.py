"""Tricks and crooked places: which faces are shown, and who sees why."""
