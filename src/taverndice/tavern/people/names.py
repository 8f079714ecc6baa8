"""Giving someone a name that is theirs alone, and is no slip for another's."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import count

from taverndice.core.errors import AskFirst, TavernError
from taverndice.core.models import Name
from taverndice.core.text import tidy
from taverndice.tavern import ledger
from taverndice.tavern.people import characters, ready_cast
from taverndice.tavern.people.characters import KINDS, NEW, Kind
from taverndice.tavern.tavern import Command, Id, Tavern

ALIKE = 0.8  # a letter more or fewer, or one wrong in five
SHORTEST_WORD = 4
KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"


def check_new(tavern: Tavern, kind: Kind, name: str, purse: int) -> None:
    """Whatever makes a person asks this first."""
    _check_free(tavern, name)
    check_not_of_the_cast(tavern, kind, name)
    ledger.check_room(tavern, purse)


def _check_free(tavern: Tavern, name: str, own: int | None = None) -> None:
    other = characters.find(tavern, tidy(name))
    if other and other.id != own:
        raise TavernError(f"{other.name} is already {KINDS[other.kind]} here. Use another name.")


def check_not_of_the_cast(tavern: Tavern, kind: Kind, name: str) -> None:
    if kind != "npc" and tidy(name) in ready_cast.regulars() and not characters.find(tavern, name):
        raise AskFirst(f"{name} is an NPC of the ready cast, not {KINDS[kind]}. {_if_new(name)}")


def check_no_slip(tavern: Tavern, kind: Kind, name: str) -> None:
    """For a command that takes someone known, and would make whoever is not."""
    check_not_of_the_cast(tavern, kind, name)
    if meant := may_mean(tavern, name):
        raise AskFirst(f'Nobody here is called {name}. Did you mean "{meant[0]}"? {_if_new(name)}')


def _if_new(name: str) -> str:
    return f'If this is someone new, type "{name} {NEW}".'


def may_mean(tavern: Tavern, name: str) -> list[str]:
    """Those who are known, for whom a new name could be a slip."""
    regulars = ready_cast.regulars()
    roster = characters.roster(tavern)
    if characters.unmarked(name) != name or characters.find(tavern, name) or tidy(name) in regulars:
        return []
    known = [*(who.name for who in roster), *(npc.name for npc in regulars.values())]
    players = [who.name for who in roster if who.kind == "player"]
    return [
        *(other for other in known if is_slip(name, other)),
        *(player for player in players if _is_first_name(name, player)),
    ]


def beside(tavern: Tavern, name: str, together: Iterable[str]) -> str:
    """Nobody is named twice in one breath, so a name near only its companions' is a new one."""
    companions = {tidy(characters.unmarked(other)) for other in together}
    meant = set(map(tidy, may_mean(tavern, name)))
    return f"{name} {NEW}" if meant and meant <= companions else name


def is_slip(typed: str, known: str) -> bool:
    """Names that differ by a number, or by a whole word, were told apart on purpose."""
    typed_words, known_words = _words(typed), _words(known)
    if not typed_words or _numbers(typed) != _numbers(known):
        return False
    if "".join(typed_words) == "".join(known_words):
        return True
    return len(typed_words) == len(known_words) and all(map(_alike, typed_words, known_words))


def _is_first_name(typed: str, known: str) -> bool:
    if len(typed) < SHORTEST_WORD or _numbers(known):
        return False
    return _words(typed) == _words(known)[:1]


def _words(name: str) -> list[str]:
    """Without accents or punctuation."""
    letters = unicodedata.normalize("NFD", tidy(name))
    return re.findall(r"\w+", re.sub("[\u0300-\u036f']", "", letters))


def _numbers(name: str) -> list[str]:
    return re.findall(r"\d+", name)


def _alike(typed: str, known: str) -> bool:
    if SequenceMatcher(None, typed, known).ratio() >= ALIKE:
        return True
    if typed[0] != known[0] or len(typed) != len(known):
        return False
    return sorted(typed) == sorted(known) or _is_one_key_off(typed, known)


def _is_one_key_off(typed: str, known: str) -> bool:
    """Bran is Bram with a thumb astray, where Dora and Dara are two people."""
    wrong = [one + other for one, other in zip(typed, known, strict=True) if one != other]
    if len(wrong) != 1 or len(typed) < SHORTEST_WORD:
        return False
    return wrong[0] in KEYBOARD or wrong[0][::-1] in KEYBOARD


def unused_name(tavern: Tavern) -> str:
    """For checking a command whose name is yet to be typed."""
    names = (f"Newcomer {number} {NEW}" for number in count())
    return next(name for name in names if not characters.find(tavern, name))


def mend_keys(tavern: Tavern) -> None:
    """Names that an older version told apart may now read as one. The later gets a number."""
    for who in characters.everyone(tavern, retired=True):
        key = tidy(who.name)
        if key == who.key:
            continue
        if not key or characters.find(tavern, key):
            key = f"{key} #{who.id}".strip()
        if key != who.key and not characters.find(tavern, key):
            characters.update(tavern, who.id, key=key)


class Rename(Command):
    verb = "rename"
    person: Id
    name: Name

    def check(self, tavern: Tavern) -> None:
        _check_free(tavern, self.name, characters.member(tavern, self.person).id)

    def run(self, tavern: Tavern) -> None:
        tavern.tell("renamed", name=characters.member(tavern, self.person).name, now=self.name)
        characters.update(tavern, self.person, name=self.name, key=tidy(self.name))
