"""When betting on a roll is open, and the pause that keeps it so."""

from taverndice.core.prompts import Rolling
from taverndice.tavern.people import characters
from taverndice.tavern.play.bets import settling
from taverndice.tavern.play.tables import matches, tables
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.rows import game_rows, move_rows, table_rows
from taverndice.tavern.tavern import Command, Id, Tavern, tracked


@tracked
def why_closed(tavern: Tavern, game_id: int) -> str:
    """Why nobody can bet on the next roll, or nothing where they can."""
    playing = matches.match(tavern, game_id)
    prompt = playing.state.prompt
    if playing.ended:
        return "That game is over. Bet on the next one."
    if playing.accused:
        return "The game waits for a ruling. Bet once it goes on."
    if not isinstance(prompt, Rolling):
        return "The odds depend on a choice that is yet to be made. Bet once it is."
    if playing.betting_closed or playing.played_out:
        return "Betting on this roll has closed. Wait for the next one."
    if not playing.table.pauses and any(map(playing.real_dice, prompt.dice)):
        return "Real dice may already have been thrown. To bet on them, have the table pause."
    seen = move_rows.seen_rolls(tavern, playing.id, playing.state.round)
    if any(str(prompt.dice.get(roll.seat)) == roll.dice for roll in seen):
        return "This roll was seen before it was undone. Wait for the next one."
    return ""


def is_paused(tavern: Tavern, playing: Match) -> bool:
    """Whether the table is holding this roll for side bets."""
    return playing.table.pauses and not why_closed(tavern, playing.id)


def _close(tavern: Tavern, playing: Match) -> None:
    """No more bets on this roll. Those that were taken stand."""
    rolls_next = not playing.ended and isinstance(playing.state.prompt, Rolling)
    if rolls_next and not playing.betting_closed:
        game_rows.update(tavern, playing.id, bets_closed_at=playing.step)
        tavern.tell("no-more-bets", playing.table.id, playing.id)
        settling.lapse_offers(tavern, playing)


class CloseBetting(Command):
    """The call to throw."""

    verb = "close-betting"
    game: Id
    step: Id

    def allows(self, tavern: Tavern, actor: int) -> bool:
        playing = matches.match(tavern, self.game)
        return playing.step != self.step or playing.seat_of(actor) in playing.waiting

    def check(self, tavern: Tavern) -> None:
        matches.match(tavern, self.game).check_step(self.step)

    def run(self, tavern: Tavern) -> None:
        _close(tavern, matches.match(tavern, self.game))


class PauseForBets(Command):
    verb = "pause"
    table: Id
    pauses: bool

    def allows(self, tavern: Tavern, actor: int) -> bool:
        """Onlookers too, who are the ones that want to bet; but not from outside the room."""
        who = characters.member(tavern, actor)
        if who.away or who.retired:
            return False
        own = tables.tables_of(tavern, actor)
        return not own or self.table in own

    def check(self, tavern: Tavern) -> None:
        tables.open_table(tavern, self.table)

    def run(self, tavern: Tavern) -> None:
        tavern.tell("pauses" if self.pauses else "stops-pausing", self.table)
        if self.pauses == tables.terms(tavern, self.table).pauses:
            return
        for game_id in game_rows.open_games(tavern, self.table):
            playing = matches.match(tavern, game_id)
            # When the pause begins, real dice may already be on the table.
            if not self.pauses or any(map(playing.real_dice, playing.state.prompt.seats)):
                _close(tavern, playing)
        table_rows.update(tavern, self.table, pauses=self.pauses)
