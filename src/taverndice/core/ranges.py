"""Cutting ranges of amounts. In a browser, `len` and `bisect` overflow on a range at 2**31."""

from collections.abc import Callable


def size(numbers: range) -> int:
    return numbers.index(numbers[-1]) + 1 if numbers else 0


def up_to(numbers: range, most: int) -> range:
    return range(numbers.start, min(numbers.stop, most + 1), numbers.step)


def above(numbers: range, floor: int) -> range:
    return numbers[size(up_to(numbers, floor)) :]


def largest(numbers: range, fits: Callable[[int], bool]) -> int | None:
    """The last that fits, where all that fit come before all that do not."""
    if numbers and fits(numbers[-1]):
        return numbers[-1]
    found = None
    while numbers:
        middle = size(numbers) // 2
        if fits(numbers[middle]):
            found = numbers[middle]
            numbers = numbers[middle + 1 :]
        else:
            numbers = numbers[:middle]
    return found
