"""Several names typed on one line. A name stays a name, whatever is in it."""

import re
from collections.abc import Iterable

from taverndice.core.errors import Unreadable
from taverndice.core.text import MAX_NAME, clean_name, listed, tidy

_BETWEEN = re.compile(r"([,;，]| and | & )")
_QUOTED = re.compile(r'["“”]([^"“”]+)["“”]')


def unquoted(typed: str) -> str:
    """Quotes around a name say that it is one name, and no word of the program's."""
    found = _QUOTED.fullmatch(typed.strip())
    return found[1] if found else typed


def write_names(names: list[str]) -> str:
    """As `read_names` reads them back."""
    plain = not any(map(_BETWEEN.search, names))
    return ", ".join(name if plain else f'"{name}"' for name in names)


def read_names(typed: str, known: Iterable[str]) -> list[str]:
    """The reading with the fewest strangers in it. Where two are as good, it says so."""
    keys, parts = set(map(tidy, known)), _BETWEEN.split(typed)
    # The best two readings of each tail of the line, with how many strangers are in them.
    tails: dict[int, list[tuple[int, list[str]]]] = {len(parts) + 1: [(0, [])]}
    for start in reversed(range(0, len(parts), 2)):
        found = []
        for end in range(start + 1, min(len(parts), start + MAX_NAME) + 1, 2):
            run = "".join(parts[start:end]).strip()
            name = run if tidy(run) in keys else unquoted(run)
            if end == start + 1 or (name != run or tidy(run) in keys):
                new = bool(name) and tidy(name) not in keys
                first = [name] if name else []
                found += [(strangers + new, first + rest) for strangers, rest in tails[end + 1]]
        tails[start] = sorted(found)[:2]
    (fewest, names), *others = tails[0]
    if others and others[0][0] == fewest:
        both = (", ".join(f'"{name}"' for name in reading) for _, reading in tails[0])
        raise Unreadable(f"That could mean {listed(both, 'or else')}. Type one, with its quotes.")
    return list(map(clean_name, names))
