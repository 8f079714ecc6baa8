"""What cheating is worth, beside how often it is seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from taverndice.core import tricks
from taverndice.core.numbers import show_percent
from taverndice.core.report import Report, Section
from taverndice.core.text import figure, percent, share
from taverndice.games.crabjack.cheating import crooked_return, trick_return
from taverndice.games.crabjack.rules import CrabjackRules
from taverndice.games.crabjack.solver import solve

_DOES = {
    "switch": "A switch rolls twice and shows the better.",
    "nudge": "A nudge turns a die by one pip.",
}


@dataclass(frozen=True)
class Cheats:
    """Which to price, and who is watching whom."""

    kinds: Sequence[tricks.Trick] = tuple(tricks.PENALTIES)
    crooked: Fraction | None = Fraction(1, 10)
    sleight: int = tricks.USUAL_SLEIGHT
    notice: int = tricks.USUAL_NOTICE
    house: tuple[int, int] | None = None  # its sleight and its mark's notice, where they differ


def priced(rules: CrabjackRules, cheats: Cheats) -> Report:
    def seen(trick: tricks.Trick, sleight: int, notice: int) -> str:
        return percent(tricks.chance_seen(trick, sleight, notice), 0)

    def contest(sleight: int, notice: int) -> str:
        return f"sleight {figure(sleight, '+d')} against notice {notice}"

    player = (cheats.sleight, cheats.notice)
    house = cheats.house or player
    data = {}
    rows = []
    said = []
    for trick in cheats.kinds:
        data["trick_return"] = trick_return(rules, trick)
        rows.append((f"One {trick} a game", share(data["trick_return"]), seen(trick, *player)))
        said.append(_DOES[trick])
    if cheats.crooked is not None:
        data["crooked_return"] = crooked_return(rules, cheats.crooked)
        how = f"The house switches {show_percent(cheats.crooked)} of rolls"
        rows.append((how, share(data["crooked_return"]), seen("switch", *house)))
    said.append(
        "Returns are for a perfect player, with nobody caught. Seen is the chance, each time, for "
        f"{contest(*(player if cheats.kinds else house))}."
    )
    if cheats.kinds and cheats.crooked is not None and house != player:
        said.append(f"The house has {contest(*house)}.")
    if cheats.kinds:
        more = percent(Fraction(tricks.WARINESS, tricks.CHECK_DIE), 0)
        said.append(f"Each trick that a player tried earlier that night adds up to {more}.")
    rows.insert(0, ("Honest play", share(solve(rules).expected_return), ""))
    head = ("Our house rules", "Return", "Seen")
    return Report([Section("What cheating is worth", [" ".join(said)], head, rows, "<>>")], data)
