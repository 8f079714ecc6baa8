"""A Crabjack state as plain data, ready to be drawn."""

from typing import NamedTuple

from taverndice.core.text import listed
from taverndice.games.crabjack.play import Crabjack


class View(NamedTuple):
    total: int
    limit: int
    targets: tuple[int, ...]
    needs: tuple[int, ...]  # the next rolls that would win by reaching a target
    room: int  # the highest roll that does not bust
    rolled: tuple[tuple[int, int], ...]  # sides and face
    picked: int | None
    left: tuple[int, ...]
    outcome: str | None
    typed: tuple[bool, ...]  # for each die rolled, whether it was a real one
    last_die: bool
    hope: str  # what the next roll could win, if anything
    fear: str  # and what would bust

    @property
    def outlook(self) -> str:
        return "; ".join(filter(None, (self.hope, self.fear)))


def view(state: Crabjack) -> View:
    rules, total = state.rules, state.total
    in_hand = (state.picked,) if state.picked else state.left
    if state.outcome:
        in_hand = ()
    to_come = len(state.left) if state.picked else len(state.left) - 1
    decided = {
        face: rules.decide(total + face, to_come) for face in range(1, max(in_hand, default=0) + 1)
    }
    needs, jackpots, busts = (
        tuple(face for face in decided if decided[face] == outcome)
        for outcome in ("target", "jackpot", "bust")
    )
    hope = f"{listed(needs, 'or')} hits a target" if needs else ""
    if jackpots:
        hope = f"{' to '.join(map(str, sorted({jackpots[0], jackpots[-1]})))} wins the jackpot"
    fear = "nothing busts" if in_hand else ""
    if busts:
        fear = f"over {busts[0] - 1} busts" if busts[0] > 1 else "any roll busts"
    return View(
        total=total,
        limit=rules.limit,
        targets=rules.targets,
        needs=needs,
        room=rules.limit - total,
        rolled=state.rolled,
        picked=state.picked,
        left=state.left,
        outcome=state.outcome,
        typed=state.typed,
        last_die=bool(in_hand) and not to_come,
        hope=hope,
        fear=fear,
    )
