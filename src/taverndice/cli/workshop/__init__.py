"""Commands that only calculate."""
