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
SHORTEST_FIRST_NAME = 4


def check_new(tavern: Tavern, kind: Kind, name: str, purse: int) -> None:
    """Whatever makes a person asks this first."""
    _check_free(tavern, name)
    check_no_slip(tavern, kind, name)
    ledger.check_room(tavern, purse)


def _check_free(tavern: Tavern, name: str, own: int | None = None) -> None:
    other = characters.find(tavern, tidy(name))
    if other and other.id != own:
        raise TavernError(f"{other.name} is already {KINDS[other.kind]} here. Use another name.")


def check_no_slip(tavern: Tavern, kind: Kind, name: str, arriving: Iterable[str] = ()) -> None:
    """Refuse a new name that may be meant for someone known, or for one of those `arriving`."""
    regulars = ready_cast.regulars()
    if characters.unmarked(name) != name or characters.find(tavern, name):
        return
    if_new = f'If this is someone new, type "{name} {NEW}".'
    if tidy(name) in regulars:
        if kind == "npc":
            return
        raise AskFirst(f"{name} is an NPC of the ready cast, not {KINDS[kind]}. {if_new}")
    roster = characters.roster(tavern)
    known = [*(who.name for who in roster), *(npc.name for npc in regulars.values()), *arriving]
    meant = [other for other in known if is_slip(name, other)]
    meant += [who.name for who in roster if who.kind == "player" and _is_first_name(name, who.name)]
    if meant:
        raise AskFirst(f'Nobody here is called {name}. Did you mean "{meant[0]}"? {if_new}')


def is_slip(typed: str, known: str) -> bool:
    """Names that differ by a number, or by a whole word, were told apart on purpose."""
    typed_words, known_words = _words(typed), _words(known)
    if not typed_words or _numbers(typed) != _numbers(known):
        return False
    if "".join(typed_words) == "".join(known_words):
        return True
    return len(typed_words) == len(known_words) and all(map(_alike, typed_words, known_words))


def _is_first_name(typed: str, known: str) -> bool:
    if len(typed) < SHORTEST_FIRST_NAME or _numbers(known):
        return False
    return _words(typed) == _words(known)[:1]


def _words(name: str) -> list[str]:
    """Without accents or punctuation."""
    letters = unicodedata.normalize("NFD", tidy(name))
    return re.findall(r"\w+", re.sub("[\u0300-\u036f']", "", letters))


def _numbers(name: str) -> list[str]:
    return re.findall(r"\d+", name)


def _alike(typed: str, known: str) -> bool:
    jumbled = typed[0] == known[0] and sorted(typed) == sorted(known)
    return jumbled or SequenceMatcher(None, typed, known).ratio() >= ALIKE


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
