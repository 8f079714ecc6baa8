"""A row of whole numbers, one for each total, packed side by side into one big integer.

The solver does the same sum for every total. Python is slow at that loop but quick at big
integers, so each total gets a lane of bits, total 0 lowest, and one operation serves them all:

- adding two rows, or multiplying one by a number, does so in every lane;
- shifting a row by one lane moves every number to the next total;
- a mask, which has all of a lane's bits set or none, picks out some totals with `&`.

Lanes are wide enough that no sum spills into the next, and keep a spare top bit for comparing.
"""

from collections.abc import Iterable, Sequence


class Rows:
    """Arithmetic on rows for the totals 0 to `limit`, whose numbers never pass `largest`."""

    def __init__(self, limit: int, largest: int) -> None:
        self.totals = range(limit + 1)
        self._bits = (largest * (limit + 1)).bit_length()
        self._width = self._bits + 1
        self._lane = (1 << self._bits) - 1
        self._all = (1 << self._width * (limit + 1)) - 1
        self._ones = self._all // ((1 << self._width) - 1)
        self._tops = self._ones << self._bits
        # Adding a row to itself 1, 2, 4, ... lanes along gives running sums in a few steps.
        self._doublings = [self._width << step for step in range(limit.bit_length())]

    def pack(self, numbers: Iterable[int]) -> int:
        return sum(number << total * self._width for total, number in enumerate(numbers) if number)

    def mask(self, wanted: Iterable[bool]) -> int:
        return self.pack(wanted) * self._lane

    def at(self, row: int, total: int) -> int:
        return row >> total * self._width & self._lane

    def unpack(self, row: int) -> list[int]:
        return [self.at(row, total) for total in self.totals]

    def sums_above(self, row: int) -> int:
        """At each total, the sum of the numbers at all higher totals."""
        row >>= self._width
        for shift in self._doublings:
            row += row >> shift
        return row

    def within_reach(self, sums_above: int, sides: int) -> int:
        """At each total, the sum of the numbers at the totals that this die can make of it."""
        return sums_above - (sums_above >> sides * self._width)

    def scatter(self, row: int, sides: int) -> int:
        """Send each number to every total that this die can make. `gather` finishes the job.

        Only where each run starts and stops is marked, so several can be added up first.
        """
        return row - (row << sides * self._width) if sides in self.totals else row

    def gather(self, scattered: int) -> int:
        """The row that scattered numbers add up to. Those past the limit are dropped."""
        row = scattered << self._width
        for shift in self._doublings:
            row = (row + (row << shift)) & self._all
        return row

    def highest(self, rows: Sequence[int]) -> int:
        """At each total, the highest of these rows' numbers."""
        best = 0
        tops, bits = self._tops, self._bits
        for row in rows:
            if best:
                # A lane keeps its top bit through the subtraction only where `row` is no lower.
                lead = (row | tops) - best
                kept = lead & tops
                best += lead & (kept - (kept >> bits))
            else:
                best = row
        return best

    def leaders(self, rows: Sequence[int]) -> list[int]:
        """For each row, a mask of the totals at which it is the first of the highest."""
        best = self.highest(rows)
        unclaimed = self._tops
        masks = []
        for row in rows:
            claimed = ((row | self._tops) - best) & unclaimed
            unclaimed ^= claimed
            masks.append(claimed - (claimed >> self._bits))
        return masks
