"""The Discord bot: a front end on the live views. Only `service` loads without discord.py."""
