"""A Crabjack state as plain data, for every face to draw."""

from typing import NamedTuple

from taverndice.games.crabjack.play import Crabjack


class View(NamedTuple):
    total: int
    limit: int
    targets: tuple[int, ...]
    needs: tuple[int, ...]  # the rolls that would reach each target still ahead
    room: int  # the highest roll that does not bust
    rolled: tuple[tuple[int, int], ...]  # sides and face
    picked: int | None
    left: tuple[int, ...]
    outcome: str | None


def view(state: Crabjack) -> View:
    rules, total = state.rules, state.total
    needs = tuple(target - total for target in rules.targets if target > total)
    return View(
        total,
        rules.limit,
        rules.targets,
        needs,
        rules.limit - total,
        state.rolled,
        state.picked,
        state.left,
        state.outcome,
    )
