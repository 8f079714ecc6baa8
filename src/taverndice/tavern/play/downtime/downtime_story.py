"""What to read aloud after downtime. All of it is taken from the games that were written."""

from itertools import accumulate, groupby
from typing import NamedTuple

from taverndice.core.errors import TavernError
from taverndice.core.text import counted, listed
from taverndice.tavern.economy import results
from taverndice.tavern.people import characters
from taverndice.tavern.play.downtime.days import games_a_day
from taverndice.tavern.rows import downtime_rows, table_rows
from taverndice.tavern.tavern import Command, Id, Tavern


class Story(NamedTuple):
    sentences: list[str]
    purse: list[int]  # at the start, and after each game
    broke: bool  # whether it stopped because they could not cover the bet


class ShowStory(Command):
    """Keep a story before the game master, or with none, put it away. Its recap keeps it."""

    verb = "show-story"
    in_night = False
    recap: Id | None = None

    def check(self, tavern: Tavern) -> None:
        if self.recap:
            _downtime(tavern, self.recap)

    def run(self, tavern: Tavern) -> None:
        tavern.set("story", str(self.recap or ""))


def _downtime(tavern: Tavern, recap_id: int) -> downtime_rows.DowntimeRow:
    if row := downtime_rows.of_recap(tavern, recap_id):
        return row
    raise TavernError(f"Recap {recap_id} is not of downtime, and so has no story.")


def to_read_out(tavern: Tavern) -> int:
    return int(tavern.setting("story", "0"))


def story(tavern: Tavern, recap_id: int) -> Story:
    show = tavern.coins.show
    row = _downtime(tavern, recap_id)
    table = table_rows.get(tavern, row.table_id)
    rules = table.rules
    name = characters.member(tavern, row.person).name
    played = [result for result in results.of_recap(tavern, recap_id) if result.kind == "game"]
    nets = [result.amount for result in played if result.person == row.person]
    purse = list(accumulate(nets, initial=row.brings))

    def day(game: int) -> int:
        return game // games_a_day(rules) + 1

    others = dict.fromkeys(result.person for result in played if result.person != row.person)
    rivals = listed(characters.member(tavern, who).name for who in others)
    where = characters.member(tavern, table.place).name
    told = [
        f"{name} brings {show(purse[0])} and plays {counted(len(nets), 'game')} of {rules.name} "
        f"for {show(table.stake)} each, against {rivals or where}."
    ]
    if (best := max(nets, default=0)) > 0:
        told.append(f"The best win is {show(best)}, on day {day(nets.index(best))}.")
    runs = [list(run) for lost, run in groupby(enumerate(nets), lambda game: game[1] < 0) if lost]
    if worst := min(runs, key=lambda run: sum(net for _, net in run), default=None):
        losses = f"{len(worst)} losses in a row" if len(worst) > 1 else "1 loss"
        cost = show(-sum(net for _, net in worst))
        told.append(f"The worst run is {losses}, from day {day(worst[0][0])}, and costs {cost}.")
    if (peak := max(purse)) > max(purse[0], purse[-1]):
        told.append(f"On day {day(purse.index(peak) - 1)} the purse stands at {show(peak)}.")
    ending = f"After {counted(day(len(nets) - 1), 'day')}, {name}"
    if row.short:
        short = characters.member(tavern, row.short).name
        ending = f"On day {day(len(nets))}, {short} can no longer cover the bet, and"
        if short != name:
            ending += f" {name}"
    told.append(f"{ending} leaves with {show(purse[-1])}.")
    return Story(told, purse, row.short == row.person)
