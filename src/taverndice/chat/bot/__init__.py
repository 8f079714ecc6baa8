"""The Discord bot: one more face on the live views. Only `service` loads without discord.py."""
