"""The games, their rules files and their records."""
