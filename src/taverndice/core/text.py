"""Words as people type them, and as the table says them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from itertools import groupby

from taverndice.core.errors import Unreadable

MAX_TYPED = 1_000
MAX_NAME = 80

_PLAIN = str.maketrans("‘’‚‛ʼ´`“”„«»−–—‐‑×", "'''''''\"\"\"\"\"-----x")
# Unicode's default ignorable code points, and the blank Braille pattern.
_UNSEEN = re.compile(
    r"[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    r"\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    r"\U000e0000-\U000e0fff]"
)
_REORDERS_TEXT = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def tidy(typed: object) -> str:
    """One spelling for whatever looks alike: as `fold`, and without what cannot be seen."""
    text = fold(typed)
    if text.isascii():
        return text
    seen = _UNSEEN.sub("", text)
    # Turkish pairs I with ı and İ with i, so without knowing the language all four are one letter.
    seen = seen.replace("ı", "i").replace("i\N{COMBINING DOT ABOVE}", "i")
    return " ".join(unicodedata.normalize("NFC", seen).split())


def fold(typed: object) -> str:
    """One spelling for whatever differs only in case, spacing, quotes or width.

    Files and campaigns hold words that differ by no more than this, so it must not change.
    """
    text = str(typed)
    if len(text) > MAX_TYPED:
        raise Unreadable(f"{quoted(text)} is too long. The limit is {MAX_TYPED:,} characters.")
    if text.isascii():
        return " ".join(text.replace("`", "'").lower().split())
    # NFKC would turn 1½ into 11⁄2 and 10² into 102, so those characters stay as they are.
    plain = "".join(
        char if unicodedata.category(char) == "No" else unicodedata.normalize("NFKC", char)
        for char in text.translate(_PLAIN)
        if unicodedata.category(char) != "Cf"
    )
    return " ".join(unicodedata.normalize("NFC", plain.casefold()).split())


def slug(typed: object) -> str:
    """ "King's Dice" and "kings_dice" both as "kings-dice"."""
    return "-".join(fold(typed).replace("'", "").replace("_", " ").replace("-", " ").split())


def file_stem(name: str) -> str:
    """Nothing but a to z, digits and hyphens, so it is safe in a header and on any disk."""
    plain = unicodedata.normalize("NFKD", slug(name)).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", plain))


def items(typed: object) -> list[object]:
    """A list, or one typed on a line: "d4, d6 and d8"."""
    if isinstance(typed, list | tuple):
        return list(typed)
    return [word for word in re.split(r"[ ,;]+|\band\b|\bor\b", tidy(typed)) if word]


def yes(typed: str, choices: str = "yes or no") -> bool:
    word = tidy(typed).rstrip(".!")
    if word in ("y", "yes", "yeah", "yep", "ok", "aye", "sure"):
        return True
    if word in ("n", "no", "nope", "nay"):
        return False
    raise Unreadable(f"{quoted(typed)} is not an answer to that. Type {choices}.")


def clean_line(typed: object, what: str, longest: int) -> str:
    """One line of someone's own text, to be shown as typed."""
    if not isinstance(typed, str):
        raise Unreadable(f"A {what} must be text in quotes, not {quoted(typed)}.")
    line = " ".join(typed.lstrip("\ufeff").split())
    if len(line) > longest:
        raise Unreadable(f"{quoted(line)} is too long. A {what} has at most {longest} characters.")
    if any(unicodedata.category(char) in ("Cc", "Cs") or char in _REORDERS_TEXT for char in line):
        raise Unreadable(f"{quoted(line)} holds a control character. Type it as plain text.")
    if not fold(line):
        raise Unreadable(f"The {what} is empty. Type at least one character.")
    return unicodedata.normalize("NFC", line)


def clean_name(typed: object) -> str:
    """A name to show. Two names are one person where `tidy` makes them equal."""
    name = clean_line(typed, "name", MAX_NAME)
    if not tidy(name):
        raise Unreadable("The name is blank. Type at least one character that can be seen.")
    return name


def quoted(typed: object) -> str:
    """Someone's input, cut short and made safe to repeat in a message."""
    text = str(typed)
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:40])
    return f'"{shown}…"' if len(text) > 40 else f'"{shown}"'


def listed(items: Iterable[object], joiner: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def ranges(numbers: Iterable[int]) -> str:
    """Such as "4–6, 8"."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def figure(number: float | Decimal, spec: str) -> str:
    """As `format` gives it, but with a true minus sign."""
    return format(number, spec).replace("-", "−")


def percent(chance: Fraction | float, places: int = 1) -> str:
    return figure(float(chance), f".{places}%")


def share(part: Fraction) -> str:
    """An exact percentage, which never rounds something that can happen down to nothing."""
    return "<0.01%" if 0 < part < Fraction(1, 20_000) else percent(part, 2)


def suggestion(typed: str, known: Iterable[str]) -> str:
    """A question to append to a refusal, or nothing where no known word is near."""
    nearest = difflib.get_close_matches(typed[:MAX_NAME], list(known), n=1)
    return f' Did you mean "{nearest[0]}"?' if nearest else ""
