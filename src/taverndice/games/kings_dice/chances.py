"""How far from the target a handful of dice lands, and which handful is best."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer]

EQUAL = 1e-10  # counts nearer than this in worth are equally good


def distances(die: int, targets: Sequence[int], most: int, reach: int) -> Floats:
    """Chances by [target, dice thrown, distance]. The last distance is `reach` or farther."""
    sums = np.zeros((most + 1, max(targets) + reach))
    sums[0, 0] = 1
    for count in range(most):
        sums[count + 1, 1:] = np.convolve(sums[count], np.full(die, 1 / die))[: len(sums[0]) - 1]
    table = np.zeros((len(targets), most + 1, reach + 1))
    for off, target in zip(table, targets, strict=True):
        off[:, :reach] = sums[:, target : target + reach]
        off[:, 1 : target + 1] += sums[:, target - 1 :: -1][:, :reach]
    table[..., reach] = np.maximum(1 - table[..., :reach].sum(-1), 0)
    return table


def farther(off: Floats) -> Floats:
    """The chance of landing beyond each distance."""
    beyond: Floats = np.maximum(1 - off.cumsum(-1), 0)
    return beyond


def best(worths: Floats) -> Ints:
    """The smallest of the best counts, from worths by [count - 1, ...]."""
    counts: Ints = (worths > worths.max(0) - EQUAL).argmax(0) + 1
    return counts
