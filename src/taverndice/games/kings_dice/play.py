"""King's Dice, move by move."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, Self, TypeVar

from taverndice.core.dice import Dice
from taverndice.core.errors import IllegalMove
from taverndice.core.frozen import changed
from taverndice.core.game import State
from taverndice.core.moves import Choose, Roll
from taverndice.core.prompts import Choosing, Over, Prompt, Rolling
from taverndice.games.kings_dice.rules import KingsDiceRules

Phase = Literal["crown", "declare", "roll", "call", "break", "over"]
SIGNS = {"add": 1, "subtract": -1}
T = TypeVar("T")


@dataclass(frozen=True)
class Part:
    """One player's part in a round."""

    declared: int = 0
    total: int | None = None
    rolls: tuple[tuple[int, Roll], ...] = ()  # each with its sign: the throw, then tie-break dice
    call: str | None = None  # said, and not yet rolled
    took: int = 0  # from the pool
    bonus: int = 0  # taken for an exact hit; below zero where it was paid


@dataclass(frozen=True)
class KingsDice(State):
    """Between rounds, `target` and `parts` still show the round just ended."""

    rules: KingsDiceRules
    stake: int
    held: tuple[int, ...]  # dice leave a hand for the pool as soon as they are spoken for
    holder: int
    parts: tuple[Part, ...]
    rounds_played: int = 0
    phase: Phase = "crown"
    target: int = 0
    pool: int = 0
    contenders: tuple[int, ...] = ()  # who can still win the pool, in the round's order
    rollers: tuple[int, ...] = ()  # those of them who have dice in this turn
    waiting: tuple[int, ...] = ()  # those of them yet to speak, or to roll
    target_typed: bool = field(default=False, compare=False)  # from a real King's Die

    @property
    def round(self) -> int:
        return self.rounds_played + 1

    @property
    def between_rounds(self) -> bool:
        return self.phase == "crown"

    @property
    def order(self) -> tuple[int, ...]:
        """From the holder's left round to the holder."""
        return (*range(self.holder + 1, len(self.held)), *range(self.holder + 1))

    @property
    def prompt(self) -> Prompt:
        rules = self.rules
        match self.phase:
            case "crown":
                return _one_die_each((self.holder,), rules.kings_die)
            case "declare":
                seat = self.waiting[0]
                return _declaring(seat, self.held[seat], self.target, rules.die)
            case "roll":
                parts, die = self.parts, rules.die
                return Rolling({seat: _dice(parts[seat].declared, die) for seat in self.waiting})
            case "call":
                return _calling(self.waiting[0])
            case "break":
                return _one_die_each(self.waiting, rules.die)
            case "over":
                worth = rules.die_worth(self.stake)
                return Over(tuple(dice * worth - self.stake for dice in self.held))

    def total_after(self, seat: int, rolled: int) -> int:
        part = self.parts[seat]
        return (part.total or 0) + SIGNS[part.call or "add"] * rolled

    def distance(self, seat: int, rolled: int = 0) -> int:
        """How far off the target this seat is, or would be after rolling so much."""
        total = self.total_after(seat, rolled) if rolled else self.parts[seat].total or 0
        return abs(total - self.target)

    def call_time(self) -> Self:
        if not self.between_rounds:
            raise IllegalMove("Time can be called only between rounds. Finish the round first.")
        return changed(self, phase="over")

    def _choose(self, move: Choose) -> Self:
        seat, option = move.seat, move.option
        if isinstance(option, int):
            dice, part = option, _part(option)
        else:
            dice, part = 1, changed(self.parts[seat], call=option)
        phase, waiting = self.phase, self.waiting[1:]
        if not waiting:
            phase, waiting = "roll" if phase == "declare" else "break", self.rollers
        return changed(
            self,
            held=_with(self.held, seat, self.held[seat] - dice),
            parts=_with(self.parts, seat, part),
            pool=self.pool + dice,
            phase=phase,
            waiting=waiting,
        )

    def _roll(self, move: Roll) -> Self:
        if self.phase == "crown":
            order = self.order
            return changed(
                self,
                phase="declare",
                target=move.total,
                target_typed=move.typed,
                parts=(_part(0),) * len(order),
                contenders=order,
                rollers=order,
                waiting=order,
            )
        seat = move.seat
        part = self.parts[seat]
        rolls = (*part.rolls, (SIGNS[part.call or "add"], move))
        part = changed(part, total=self.total_after(seat, move.total), rolls=rolls, call=None)
        at = self.waiting.index(seat)
        waiting = self.waiting[:at] + self.waiting[at + 1 :]
        state = changed(self, parts=_with(self.parts, seat, part), waiting=waiting)
        return state if waiting else state._judge()

    def _judge(self) -> Self:
        distances = {seat: self.distance(seat) for seat in self.contenders}
        least = min(distances.values())
        nearest = tuple([seat for seat in distances if distances[seat] == least])
        if len(nearest) == 1:
            return self._award(nearest, exact=least == 0 and self.phase == "roll")
        rollers = tuple(seat for seat in nearest if self.held[seat])
        began_empty = any(seat not in self.rollers for seat in nearest)
        if began_empty or not rollers:
            return self._award(nearest, exact=False)
        return changed(self, phase="call", contenders=nearest, rollers=rollers, waiting=rollers)

    def _award(self, winners: tuple[int, ...], exact: bool) -> Self:
        share, odd = divmod(self.pool, len(winners))
        took = {seat: share + (place < odd) for place, seat in enumerate(winners)}
        bonus: dict[int, int] = {}
        if exact:
            due = self.rules.exact_bonus
            bonus = {
                seat: -min(due, dice) for seat, dice in enumerate(self.held) if seat not in took
            }
            bonus[winners[0]] = -sum(bonus.values())
        parts, held = list(self.parts), list(self.held)
        for seat in took | bonus:
            parts[seat] = changed(parts[seat], took=took.get(seat, 0), bonus=bonus.get(seat, 0))
            held[seat] += parts[seat].took + parts[seat].bonus
        over = 0 in held or self.round == self.rules.max_rounds
        return changed(
            self,
            phase="over" if over else "crown",
            held=tuple(held),
            holder=winners[-1],
            parts=tuple(parts),
            rounds_played=self.round,
            pool=0,
            contenders=winners,
            rollers=(),
        )


def _with(items: tuple[T, ...], seat: int, item: T) -> tuple[T, ...]:
    copy = list(items)
    copy[seat] = item
    return tuple(copy)


# The same few parts and prompts come round again and again, and finding beats making them.
_part = lru_cache(maxsize=None)(Part)
_dice = lru_cache(maxsize=None)(Dice)


@lru_cache(maxsize=8_192)
def _declaring(seat: int, held: int, target: int, die: int) -> Choosing:
    return Choosing(seat, _counts(held), f"How many dice for {target}?", die)


@lru_cache(maxsize=512)
def _counts(most: int) -> tuple[int, ...]:
    return tuple(range(1, most + 1))


@lru_cache
def _calling(seat: int) -> Choosing:
    return Choosing(seat, tuple(SIGNS), "Add or subtract the next die?")


@lru_cache(maxsize=512)
def _one_die_each(seats: tuple[int, ...], sides: int) -> Rolling:
    return Rolling(dict.fromkeys(seats, _dice(1, sides)))


def start(rules: KingsDiceRules, stake: int, seats: int, first: int) -> KingsDice:
    return KingsDice(rules, stake, (rules.dice_each,) * seats, first, (Part(),) * seats)
