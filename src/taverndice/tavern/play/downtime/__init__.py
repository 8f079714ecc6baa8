"""Days of gambling, settled in one step."""
