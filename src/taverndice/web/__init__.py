"""The live table and the workshop."""
