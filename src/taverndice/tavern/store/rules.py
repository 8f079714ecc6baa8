"""Rules as the campaign keeps them."""

import json
from functools import lru_cache

from taverndice.core.game import Rules
from taverndice.games.rules_files import read_rules


def store_rules(rules: Rules) -> str:
    """Limits are spelled in the default coins, so renaming a tavern's own changes nothing."""
    return json.dumps(rules.spelled())


@lru_cache(maxsize=256)
def stored_rules(text: str) -> Rules:
    return read_rules(json.loads(text))
