"""Every way that a round between two players can end: how likely, and who holds what after it.

The chances depend only on the target and the declarations, and what follows only on the hands
left. So the worth of every pair of declarations is a product of two small tables.

The "speaker" declares first, the holder second. The endings, in order:

    the speaker wins, or hits exactly; the holder wins, or hits exactly;
    then for each turn of a tie-break:
        both roll, and the speaker wins, or the holder does;
        one rolls against an empty hand, and lands nearer, level or farther.
"""

import numpy as np

from taverndice.games.kings_dice.chances import Floats, Ints, distances, farther

OUTRIGHT = 4  # the endings that need no tie-break


class Endings:
    """A position is the speaker's dice, plus `total + 1` if they have won the King's Die."""

    def __init__(self, die: int, kings_die: int, bonus: int, total: int) -> None:
        self.total = total
        self.kings_die = kings_die
        self.nowhere = 2 * (total + 1)  # where an ending leads that these hands do not allow
        reach = kings_die + die * total
        self.ties = _tie_breaks(die, reach, total // 2)
        off = distances(die, range(1, kings_die + 1), total, reach)
        beyond = farther(off)
        wins = off[..., 1:] @ beyond[..., 1:].transpose(0, 2, 1)
        hits = off[:, :, None, 0] * beyond[:, None, :, 0]
        # Both by the size of the pool: [speaker's count - 1, target - 1, ending] for the
        # chances, and [speaker's hand, ending] for the positions.
        self.chances: dict[int, Floats] = {}
        self.positions: dict[int, Ints] = {}
        for pool in range(2, total + 1):
            self.positions[pool] = after = self._positions(pool, bonus)
            said = np.arange(1, pool)
            replied = said[::-1]
            near = max(kings_die, die * (pool // 2))
            level = off[:, 1:pool, :near] * off[:, pool - 1 : 0 : -1, :near]
            sides = (said, replied), (replied, said)
            outright = [won[:, mine, theirs] for mine, theirs in sides for won in (wins, hits)]
            broken = level @ self.ties[:near, : after.shape[1] - OUTRIGHT]
            self.chances[pool] = np.dstack([*outright, broken]).transpose(1, 0, 2).copy()

    def _positions(self, pool: int, bonus: int) -> Ints:
        total = self.total
        crown = self.total + 1
        speaker = np.arange(total - pool + 1)[:, None]
        holder = total - pool - speaker
        outright = [
            crown + total - holder,
            crown + total - np.maximum(holder - bonus, 0),
            speaker,
            np.maximum(speaker - bonus, 0),
        ]
        turn = np.arange((total - pool) // 2 + 1)
        both = turn < np.minimum(speaker, holder)
        alone = turn == np.minimum(speaker, holder)
        # The hands once this turn's dice are in the pool.
        mine = np.maximum(speaker - turn - 1, 0)
        theirs = np.maximum(holder - turn - 1, 0)
        won = crown + total - theirs
        lost = mine
        shared = mine + (total - mine - theirs + 1) // 2
        rolls = [speaker > holder, speaker < holder]  # with level hands, neither has a die left
        turns = [
            np.where(both, won, self.nowhere),
            np.where(both, lost, self.nowhere),
            np.where(alone, np.select(rolls, [won, lost], shared), self.nowhere),
            np.where(alone, shared, self.nowhere),
            np.where(alone, np.select(rolls, [lost, won], shared), self.nowhere),
        ]
        return np.hstack([*outright, np.dstack(turns).reshape(len(speaker), -1)])

    def moves(self, said: Ints, replied: Ints) -> Floats:
        """Chances by [speaker's dice, next position], given counts by [target - 1, those dice]."""
        moves = np.zeros((self.total + 1, self.nowhere + 1))
        pools = (said + replied)[:, 1:-1]
        for pool in set(pools.ravel().tolist()):
            targets, held = np.nonzero(pools == pool)
            held += 1
            counts = said[targets, held]
            after = self.positions[pool][held - counts]
            np.add.at(moves, (held[:, None], after), self.chances[pool][counts - 1, targets])
        return moves[:, :-1] / self.kings_die


def _tie_breaks(die: int, reach: int, turns: int) -> Floats:
    """Chances by [distance of the tie, ending], where every call is toward the target."""
    start = np.arange(reach)[:, None]
    lands = abs(start - np.arange(1, die + 1))
    # Of the other player's faces, those that land as far off: the same one, and its mirror.
    level = (1 + ((lands > 0) & (start - lands >= 1) & (start + lands <= die))) / die**2
    wins = (1 - level.sum(1)) / 2
    alone = [side.mean(1) for side in (lands < start, lands == start, lands > start)]
    chances = [np.column_stack([wins, wins, *alone])]
    for _ in range(turns - 1):
        chances.append((level[:, None] @ chances[-1][lands])[:, 0])
    return np.hstack(chances)
