"""The ways an NPC can play. Every game gives each of them a meaning."""

from taverndice.core.errors import Unreadable
from taverndice.core.text import listed, quoted, tidy

# Each style's key, for files and scripts, and the one name by which people are shown it.
STYLES = {
    "perfect": "cardsharp",
    "steady": "regular",
    "naive": "novice",
    "reckless": "sailor",
    "random": "drunk",
}
DEFAULT_STYLE = "steady"


def parse_style(typed: object) -> str:
    for style, role in STYLES.items():
        if tidy(typed) in (style, role):
            return style
    raise Unreadable(f"{quoted(typed)} is not a style. Choose {listed(STYLES.values(), 'or')}.")
