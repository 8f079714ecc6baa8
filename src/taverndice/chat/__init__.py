"""The tavern in a chat channel."""
