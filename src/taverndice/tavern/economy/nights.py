"""Game nights."""

from taverndice.tavern.tavern import Tavern


def last_began(tavern: Tavern) -> int:
    """When the campaign's latest game began, or 0."""
    return tavern.db.value("SELECT time FROM games ORDER BY id DESC LIMIT 1") or 0
