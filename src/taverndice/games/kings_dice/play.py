"""King's Dice, move by move."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self, TypeVar

from taverndice.core.dice import Dice
from taverndice.core.errors import IllegalMove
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

    @cached_property
    def prompt(self) -> Prompt:
        rules = self.rules
        match self.phase:
            case "crown":
                return Rolling({self.holder: Dice(1, rules.kings_die)})
            case "declare":
                seat = self.waiting[0]
                counts = tuple(range(1, self.held[seat] + 1))
                return Choosing(seat, counts, f"How many dice for {self.target}?", rules.die)
            case "roll":
                return Rolling(
                    {seat: Dice(self.parts[seat].declared, rules.die) for seat in self.waiting}
                )
            case "call":
                return Choosing(self.waiting[0], tuple(SIGNS), "Add or subtract the next die?")
            case "break":
                return Rolling(dict.fromkeys(self.waiting, Dice(1, rules.die)))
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
        return replace(self, phase="over")

    def _choose(self, move: Choose) -> Self:
        seat, option = move.seat, move.option
        if isinstance(option, int):
            dice = option
            part = Part(declared=option)
        else:
            dice = 1
            part = replace(self.parts[seat], call=option)
        phase = self.phase
        waiting = self.waiting[1:]
        if not waiting:
            phase = "roll" if phase == "declare" else "break"
            waiting = self.rollers
        return replace(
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
            return replace(
                self,
                phase="declare",
                target=move.total,
                target_typed=move.typed,
                parts=(Part(),) * len(order),
                contenders=order,
                rollers=order,
                waiting=order,
            )
        seat = move.seat
        part = self.parts[seat]
        rolls = (*part.rolls, (SIGNS[part.call or "add"], move))
        part = replace(part, total=self.total_after(seat, move.total), rolls=rolls, call=None)
        waiting = tuple(other for other in self.waiting if other != seat)
        state = replace(self, parts=_with(self.parts, seat, part), waiting=waiting)
        return state if waiting else state._judge()

    def _judge(self) -> Self:
        distances = {seat: self.distance(seat) for seat in self.contenders}
        least = min(distances.values())
        nearest = tuple(seat for seat in distances if distances[seat] == least)
        if len(nearest) == 1:
            return self._award(nearest, exact=least == 0 and self.phase == "roll")
        rollers = tuple(seat for seat in nearest if self.held[seat])
        began_empty = any(seat not in self.rollers for seat in nearest)
        if began_empty or not rollers:
            return self._award(nearest, exact=False)
        return replace(self, phase="call", contenders=nearest, rollers=rollers, waiting=rollers)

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
            parts[seat] = replace(parts[seat], took=took.get(seat, 0), bonus=bonus.get(seat, 0))
            held[seat] += parts[seat].took + parts[seat].bonus
        over = 0 in held or self.round == self.rules.max_rounds
        return replace(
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
    return (*items[:seat], item, *items[seat + 1 :])


def start(rules: KingsDiceRules, stake: int, seats: int, first: int) -> KingsDice:
    return KingsDice(rules, stake, (rules.dice_each,) * seats, first, (Part(),) * seats)
