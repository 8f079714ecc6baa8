"""Many games at once. Arrays are by [seat, game], and finished games drop out each round."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.random import Generator

from taverndice.core.errors import TavernError
from taverndice.core.text import counted
from taverndice.games.kings_dice import crowd, duel
from taverndice.games.kings_dice.chances import Ints, best
from taverndice.games.kings_dice.rules import KingsDiceRules
from taverndice.games.kings_dice.styles import LEAN, SWAY, wanted

BATCH = 65_536  # large, since the last few games of each take as many rounds as the longest
DEFAULT_STYLES = ("perfect", "perfect")
UNIT = "dice at the end"
MAX_WORK = 2_000_000_000  # throws, after which a batch is given up: a minute or two
ROUND_WORK = 5_000  # what a round costs, in throws, however few games are left
OUT = np.int32(2**30)  # added to the distance of a seat that is not in the running


@dataclass(frozen=True)
class Played:
    held: Ints  # at the end, by [seat, game]
    rounds: Ints
    unfinished: int  # games on which time was called


class Table:
    """Seats, each with a style. A "drunk" plays as at a table, and "random" takes any count."""

    def __init__(self, rules: KingsDiceRules, styles: Sequence[str]) -> None:
        if len(styles) not in rules.seats:
            raise TavernError(
                f"{rules.name} needs a style for each of {rules.seats[0]} to {rules.seats[-1]} "
                f"seats, not {counted(len(styles), 'style')}. Try perfect,naive."
            )
        self.rules = rules
        self.seats = len(styles)
        self.sharp = np.array([style == "perfect" for style in styles])
        self.drunk = np.array([style == "drunk" for style in styles])
        self.uniform = np.array([style == "random" for style in styles])
        self.whimsical = self.drunk | self.uniform  # in their tie-break calls
        by_target = [wanted(rules, style if style in LEAN else "naive") for style in styles]
        self.wanted = np.array(by_target, np.int32)
        total = self.seats * rules.dice_each
        self.duel = duel.solved(rules, self.seats, total) if self.sharp.any() else None
        self.thinkers = 0 if self.duel else int(self.sharp.sum())  # who weigh each round afresh

    @cached_property
    def throws(self) -> float:
        """Roughly what one round of one game costs, in throws of a few dice."""
        counts = self.wanted[0, 1:]
        thinking = self.thinkers * (counts.max() + self.seats + self.rules.die // 10)
        return float(self.seats * (1 + counts.mean() / 10) + thinking)

    @property
    def work(self) -> float:
        """Roughly what one game costs, taking each hand to wander at random."""
        rules = self.rules
        counts = self.wanted[0, 1:]
        bonus = min(rules.exact_bonus, rules.dice_each)
        step = float((counts**2 + bonus * (2 * counts + bonus) / rules.die).mean())
        wandering = rules.dice_each**2 / (step * (self.seats - 1))
        rounds = 4 + (min(wandering, rules.dice_each) if self.uniform.any() else wandering)
        return min(rounds, rules.max_rounds or rounds) * self.throws

    def round_work(self, games: int) -> float:
        passes = 1 + self.seats if self.thinkers else 1
        return games * self.throws + ROUND_WORK * passes

    def play(self, games: int, rng: Generator, budget: float, holder: int | None = None) -> Played:
        """Time is called once `budget` throws are spent. A `holder` of None is drawn by lot."""
        held: Ints = np.full((self.seats, games), self.rules.dice_each, np.int32)
        holders: Ints = (
            rng.integers(self.seats, size=games) if holder is None else np.full(games, holder)
        )
        final = held.copy()
        rounds = np.zeros(games, np.int32)
        playing = np.arange(games)
        round = 0
        while playing.size and budget > 0:
            round += 1
            budget -= self.round_work(playing.size)
            targets = rng.integers(1, self.rules.kings_die + 1, playing.size)
            said = self.declare(round, targets, held, holders, rng)
            held, holders = self._throw(targets, held - said, said, holders, rng)
            going = held.all(0) & (round != self.rules.max_rounds)
            if not going.all():
                over, on = np.flatnonzero(~going), np.flatnonzero(going)
                final[:, playing[over]], rounds[playing[over]] = held[:, over], round
                playing = playing[on]
                held, holders = held.take(on, 1), holders[on]
        final[:, playing], rounds[playing] = held, round
        return Played(final, rounds, playing.size)

    def declare(self, round: int, targets: Ints, held: Ints, holders: Ints, rng: Generator) -> Ints:
        """Every seat's count."""
        said: Ints = np.minimum(self.wanted.take(targets, 1), held)
        if self.drunk.any():
            aim = said[self.drunk]
            most = np.minimum(aim + SWAY, held[self.drunk])
            said[self.drunk] = rng.integers(np.maximum(aim - SWAY, 1), most + 1)
        if self.uniform.any():
            said[self.uniform] = rng.integers(1, held[self.uniform] + 1)
        if self.duel:
            self._declare_solved(self.duel.at(round), said, targets, held, holders)
        elif self.thinkers:
            self._declare_for_round(said, targets, held, holders)
        return said

    def _declare_solved(
        self, play: duel.Round, said: Ints, targets: Ints, held: Ints, holders: Ints
    ) -> None:
        # Flat indices, and sums in place of masks, are several times as fast as the plain way.
        sharps = np.flatnonzero(self.sharp)
        row = targets - 1
        total = len(play.replies)
        for seat in sharps:
            opening = play.said.take(row * (total + 1) + held[seat])
            said[seat] += (holders != seat) * (opening - said[seat])
        for seat in sharps:
            heard = said[1 - seat]
            left = held[1 - seat] - said[1 - seat]
            reply = play.replies.take((heard * self.rules.kings_die + row) * total + left)
            said[seat] += (holders == seat) * (reply - said[seat])

    def _declare_for_round(self, said: Ints, targets: Ints, held: Ints, holders: Ints) -> None:
        thinker = crowd.crowd(self.rules)
        for place in range(self.seats):
            speakers = (holders + 1 + place) % self.seats
            due = np.flatnonzero(self.sharp[speakers])
            for start in range(0, due.size, thinker.at_once):
                games = due[start : start + thinker.at_once]
                seat = speakers[games]
                # Those who have spoken come last among the rivals, counting on from this seat.
                rivals = (seat + np.arange(1, self.seats)[:, None]) % self.seats
                at = rivals * len(targets) + games
                heard = said.take(at)
                heard[: self.seats - 1 - place] = 0
                gains = thinker.gains(targets[games], held[seat, games], held.take(at), heard)
                said[seat, games] = best(gains)

    def _throw(
        self, targets: Ints, held: Ints, said: Ints, holders: Ints, rng: Generator
    ) -> tuple[Ints, Ints]:
        """Roll and pay out. Gives the new hands and holders."""
        off = abs(_totals(said, self.rules.die, rng) - targets.astype(np.int32))
        least, pool = off.min(0), said.sum(0, np.int32)
        nearest = off == least
        alone = nearest.sum(0, np.int8) == 1
        paid = np.minimum(held, self.rules.exact_bonus) * (alone & (least == 0))
        held -= paid
        held += nearest * ((pool + paid.sum(0, np.int32)) * alone)
        winners = np.arange(self.seats) @ nearest
        tied = np.flatnonzero(~alone)
        if tied.size:
            held[:, tied], winners[tied] = self._break_ties(
                held.take(tied, 1),
                pool[tied],
                nearest.take(tied, 1),
                least[tied],
                holders[tied],
                rng,
            )
        return held, winners

    def _break_ties(
        self, held: Ints, pool: Ints, tied: Ints, least: Ints, holders: Ints, rng: Generator
    ) -> tuple[Ints, Ints]:
        games = np.arange(len(pool))
        while games.size:
            hands, still = held.take(games, 1), tied.take(games, 1)
            rolling = still & (hands > 0)
            faces = rng.integers(1, self.rules.die + 1, hands.shape, np.int32)
            if self.whimsical.any():  # half of their calls are away from the target
                away = rng.integers(2, size=faces[self.whimsical].shape, dtype=np.int32)
                faces[self.whimsical] *= 1 - 2 * away
            off = abs(least - faces * rolling) + ~still * OUT
            least = off.min(0)
            still = off == least
            held[:, games], tied[:, games] = hands - rolling, still
            pool[games] += rolling.sum(0)
            again = (still.sum(0) > 1) & ~(still & ~rolling).any(0)
            games, least = games[again], least[again]
        winners = np.arange(self.seats) @ tied
        alone = tied.sum(0, np.int8) == 1
        held += tied * (pool * alone)
        # The rest share the pool: odd dice in the round's order, and the King's Die to the last.
        games = np.flatnonzero(~alone)
        order = (holders[games] + np.arange(1, self.seats + 1)[:, None]) % self.seats
        sharing = tied[order, games]
        rank = sharing.cumsum(0)
        share, odd = np.divmod(pool[games], rank[-1])
        held[order, games] += sharing * (share + (rank <= odd))
        winners[games] = order[rank.argmax(0), np.arange(games.size)]
        return held, winners


def _totals(counts: Ints, die: int, rng: Generator) -> Ints:
    """Roll so many dice for each entry. One random number stands for a whole handful."""
    sums = _handfuls(die)
    handful = len(sums) - 1
    rolls = sums.shape[1]
    drawn = rng.integers(rolls, size=counts.shape, dtype=np.int32)
    totals: Ints = sums.take(np.minimum(counts, handful) * rolls + drawn).astype(np.int32)
    more = np.flatnonzero(counts > handful)
    if more.size:
        totals.flat[more] += _totals(counts.take(more) - handful, die, rng)
    return totals


@lru_cache(maxsize=4)
def _handfuls(die: int) -> Ints:
    """The sum of the first few dice of every roll of a handful, by [few, roll]."""
    handful = max(count for count in range(1, 17) if die**count <= 2**16)
    faces = np.indices((die,) * handful, np.uint8).reshape(handful, -1) + 1
    return np.vstack([np.zeros_like(faces[0]), faces.cumsum(0, np.uint8)])


def simulator(rules: KingsDiceRules, styles: Sequence[str]) -> Callable[[int, Generator], Ints]:
    table = Table(rules, styles)
    most = int(MAX_WORK / 4 / table.work)  # the estimate is rough
    shorten = "shorten them with max_rounds or a smaller dice_each"

    def play(games: int, rng: Generator) -> Ints:
        if games > most:
            raise TavernError(
                "Games under these rules run too long to play so many. "
                f"Ask for up to {most:,}, or {shorten}."
            )
        played = table.play(games, rng, MAX_WORK)
        if played.unfinished:
            raise TavernError(
                f"Some games were still going after {played.rounds.max():,} rounds. "
                f"Ask for fewer, or {shorten}."
            )
        return played.held

    return play
