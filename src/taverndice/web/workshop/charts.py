"""Charts as plain data. Positions are percentages, so a chart fits any width at one text size."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from taverndice.core.text import figure


@dataclass(frozen=True)
class Axis:
    label: str
    ticks: Sequence[float]
    unit: str = ""

    @classmethod
    def over(
        cls, label: str, values: Sequence[float], unit: str = "", least: float = 1, steps: int = 5
    ) -> "Axis":
        """Round ticks that take in 0 and every value, in about `steps` of `least` or more."""
        low, high = min(0, *values), max(least, *values)
        rough = max((high - low) / steps, least)
        power = 10 ** floor(log10(rough))
        step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
        return cls(label, [n * step for n in range(floor(low / step), ceil(high / step) + 1)], unit)

    def at(self, value: float) -> float:
        return round(100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 2)

    def show(self, tick: float) -> str:
        for size, mark in _SHORT:
            if abs(tick) >= 10 * size:
                return figure(tick / size, ",g") + mark + self.unit
        return figure(tick, ",g") + self.unit


_SHORT = (10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "k")


@dataclass(frozen=True)
class Bar:
    label: str
    figure: str
    spans: Sequence[tuple[float, str]]  # how far from 0 each reaches, and its tone; the last on top


@dataclass(frozen=True)
class Bars:
    title: str
    axis: Axis
    bars: Sequence[Bar]
    legend: Sequence[tuple[str, str]]  # each tone, and what it means

    @classmethod
    def of(
        cls, title: str, label: str, bars: Sequence[Bar], unit: str = "", **legend: str
    ) -> "Bars":
        ends = [end for bar in bars for end, _ in bar.spans]
        return cls(title, Axis.over(label, ends, unit), bars, list(legend.items()))


@dataclass(frozen=True)
class Fan:
    """Five lines from one start, the lowest first."""

    title: str
    across: Axis
    up: Axis
    steps: Sequence[tuple[int, Sequence[float]]]
    legend: Sequence[tuple[str, str]]

    def points(self, line: int, back: int | None = None) -> str:
        """Along one line, and to enclose a band, back along another."""
        path = [(x, ys[line]) for x, ys in self.steps]
        if back is not None:
            path += [(x, ys[back]) for x, ys in reversed(self.steps)]
        return " ".join(f"{self.across.at(x)},{100 - self.up.at(y):.2f}" for x, y in path)
