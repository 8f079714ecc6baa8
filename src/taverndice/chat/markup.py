"""Text for Discord, where what people typed must stay text."""

import re

MAX_MESSAGE = 2_000  # characters

# Headings, quotes and lists begin a line. The rest may stand anywhere, and "://" makes a link.
_MARKS = re.compile(r"[\\*_~`|\[\]<]|:(?=//)|^ *[#>+-]|^ *\d+\.(?= )", re.M)


def plain(text: str) -> str:
    """Shown just as it is: no Markdown, no link and no mention."""
    escaped = _MARKS.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)
    return escaped.replace("@", "@\u200b")


def length(text: str) -> int:
    """In UTF-16 units, which is the strictest way to count."""
    return len(text.encode("utf-16-le")) // 2


def clipped(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * most - 2].decode("utf-16-le", "ignore") + "…"
