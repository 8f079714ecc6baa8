"""What a channel is told: finished games and recaps, which everyone at the table sees too."""

from collections.abc import Iterator

from taverndice.tavern.economy import filing, recap_reports, recaps
from taverndice.tavern.rows import downtime_rows, game_rows
from taverndice.tavern.store.events import Event
from taverndice.tavern.tavern import Tavern


class Results:
    """It starts from now, and hears of what any process commits."""

    def __init__(self, tavern: Tavern) -> None:
        self._event = tavern.last_event
        self._recap = max(filing.latest(tavern, 1), default=0)
        self._told: set[int | None] = set()  # games

    def news(self, tavern: Tavern) -> list[str]:
        """Lines for what has happened since it was last asked, oldest first."""
        ordered = []
        for event in tavern.events_after(self._event):
            self._event = event.id
            ordered += [(event.id, line) for line in self._lines(tavern, event)]
        for filed in filing.after(tavern, self._recap):
            self._recap = filed
            lines = recap_reports.text(recaps.recap(tavern, filed), tavern.coins)
            ordered += [(filing.get(tavern, filed).event or 0, line) for line in lines]
        return [line for _, line in sorted(ordered, key=lambda pair: pair[0])]

    def _lines(self, tavern: Tavern, event: Event) -> Iterator[str]:
        paid = event.tone == "payout" and event.kind != "abandoned"
        reopened = event.tone == "undo" and event.game in self._told
        if event.audience is not None or not event.game or not (paid or reopened):
            return
        if downtime_rows.was_at(tavern, game_rows.table_of(tavern, event.game)):
            return  # it plays hundreds of games, and its recap speaks for them
        said = event.words(tavern.coins)
        if paid:
            self._told.add(event.game)
        else:
            self._told.remove(event.game)
            said += " Its result no longer stands."
        yield f"{game_rows.rules(tavern, event.game).name}, game {event.game}. {said}"
