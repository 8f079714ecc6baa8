"""Limits on size, number and rate."""

import time
from collections.abc import Hashable

from taverndice.core.errors import TooOften

MAX_BODY = 400_000  # a rules file at its limit, once a form has encoded it
MAX_CAMPAIGN = 200_000_000  # for a copy that is opened
MAX_MESSAGE = 8_192
MAX_CONNECTIONS = 2_000
MAX_CONNECTIONS_EACH = 8  # for one phone
MAX_SCREENS = 50


class Rate:
    """A burst of so many for each key, which is earned back over so many seconds."""

    def __init__(self, burst: int, seconds: float, refusal: str) -> None:
        self.each = seconds / burst
        self.seconds = seconds
        self.refusal = refusal
        self.clear_at: dict[Hashable, float] = {}

    def check(self, key: Hashable) -> None:
        if self.clear_at.get(key, 0) + self.each > time.monotonic() + self.seconds:
            raise TooOften(self.refusal)

    def spend(self, key: Hashable) -> None:
        self.check(key)
        now = time.monotonic()
        if key not in self.clear_at and len(self.clear_at) > 2 * MAX_CONNECTIONS:
            self.clear_at = {old: at for old, at in self.clear_at.items() if at > now}
        self.clear_at[key] = max(self.clear_at.get(key, 0), now) + self.each
