"""What the room is told once the tavern has closed up: the best win, the worst run, the debts."""

from typing import NamedTuple

from taverndice.core.money import Coins
from taverndice.core.text import counted, listed
from taverndice.live.actions import Panels, Row, panel
from taverndice.live.table_view import Net
from taverndice.live.viewers import Viewer
from taverndice.tavern.economy import filing, nights, recaps, runs
from taverndice.tavern.economy.recaps import Recap
from taverndice.tavern.people import characters
from taverndice.tavern.tavern import Tavern, tracked

TITLE = "The night’s story"
MOST_DEBTS = 4


class Story(NamedTuple):
    games: str
    best: Row | None
    worst: Row | None
    debts: tuple[Row, ...]  # things that were seized, and then the largest debts
    untold: str  # how many more there are
    nets: tuple[Net, ...]  # at games and side bets, the best first


def panels(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    if table_id or viewer.is_gm or not (told := story(tavern)):
        return ()
    rows = (told.best, told.worst, *told.debts)
    return panel("lobby", "night-story", told.games, *rows, title=TITLE)


@tracked
def story(tavern: Tavern) -> Story | None:
    """It is told from closing up until somebody comes in."""
    closing = None if characters.visitors(tavern) else filing.last_of_everyone(tavern)
    if not (closing and closing.night):
        return None
    night = nights.get(tavern, closing.night)
    if not night.over:
        return None
    recap = recaps.evening(tavern, night.id)
    coins = tavern.coins
    if not recap.games:
        return None
    debts = _debts(recap, coins)
    nets = (
        Net(total.person.name, total.won + total.side_bets, total.person.emblem)
        for total in recap.totals
        if total.games or total.side_bets
    )
    return Story(
        games=f"{counted(recap.games, 'game')} tonight",
        best=_best(recap, coins),
        worst=_worst(tavern, recap),
        debts=debts[:MOST_DEBTS],
        untold=f"and {len(debts) - MOST_DEBTS} more" if len(debts) > MOST_DEBTS else "",
        nets=tuple(sorted(nets, key=lambda net: -net.amount)),
    )


def _best(recap: Recap, coins: Coins) -> Row | None:
    if not recap.winners:
        return None
    first, *others = recap.winners
    shared = f", as did {listed(who.name for who in others)}" if others else ""
    words = f"had the best win{shared}"
    return Row(first.name, words, coins.signed(recap.biggest), emblem=first.emblem)


def _worst(tavern: Tavern, recap: Recap) -> Row | None:
    run = runs.worst(tavern, *recap.results)
    if not run:
        return None
    words = f"had the worst run: {run.games} in a row" if run.games > 1 else "had the worst loss"
    return Row(run.who.name, words, tavern.coins.signed(-run.lost), emblem=run.who.emblem)


def _debts(recap: Recap, coins: Coins) -> tuple[Row, ...]:
    """Those of whoever was here, however old."""
    owed = [debt for total in recap.totals for debt in total.debts if debt.debtor == total.person]
    said = [(debt, f"loses {debt.thing} to {debt.holder.name}") for debt in recap.seized]
    for debt in sorted(owed, key=lambda debt: -debt.owed):
        said.append((debt, f"owes {debt.holder.name} {coins.show(debt.owed)}{debt.against}"))
    return tuple(Row(debt.debtor.name, words, emblem=debt.debtor.emblem) for debt, words in said)
