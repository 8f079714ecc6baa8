"""The game master's ruling on an accusation."""

from taverndice.core.errors import TavernError
from taverndice.core.tricks import Ruling
from taverndice.tavern import ledger
from taverndice.tavern.economy import results
from taverndice.tavern.play.cheating import accusing
from taverndice.tavern.play.dealing import start_and_end, taking_back
from taverndice.tavern.play.tables import formats, matches
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.rows import accusation_rows, game_rows
from taverndice.tavern.rows.accusation_rows import Accusation
from taverndice.tavern.tavern import Command, Id, Stale, Tavern


class Rule(Command):
    verb = "rule"
    game: Id
    ruling: Ruling

    def _ruled(self, tavern: Tavern) -> tuple[Match, Match, Accusation]:
        played = matches.match(tavern, self.game)
        if not (played.accusation and played.accused):
            raise Stale("No accusation is waiting in that game, so there is nothing to rule on.")
        ruled = played.accusation._replace(ruling=self.ruling)
        return played, played._replace(accusation=ruled), ruled

    def check(self, tavern: Tavern) -> None:
        played, after, accusation = self._ruled(tavern)
        if self.ruling == "forfeit" and accusation.seat is None:
            place = accusing.suspects(tavern, self.game)[None].name
            raise TavernError(
                f"{place} has no stake in this game to forfeit. Rule it void instead."
            )
        if played.ended and after.ruling:
            _check_repay(tavern, played, after)

    def run(self, tavern: Tavern) -> None:
        played, after, accusation = self._ruled(tavern)
        accusation_rows.rule(tavern, accusation.id, self.ruling)
        if not after.ruling:
            tavern.tell("ruled-dismiss", played.table.id, played.id)
            return
        game_rows.advance(tavern, played.id)
        if played.ended:
            start_and_end.tell_result(tavern, after)
            _repay(tavern, played, after)
        else:
            start_and_end.pay(tavern, played.id, "abandoned")


def check_take_back(tavern: Tavern, ruled: Match) -> None:
    """For a ruling on a game that had been played to its end."""
    if formats.later_game(tavern, ruled):
        raise TavernError("Another game has begun since, so that ruling is final.")
    _check_repay(tavern, ruled, ruled._replace(accusation=None))


def take_back(tavern: Tavern, ruled: Match) -> None:
    """The game pays as it was played, and the accusation waits again."""
    _repay(tavern, ruled, ruled._replace(accusation=None))
    game_rows.advance(tavern, ruled.id)


def _owed(before: Match, after: Match) -> dict[int, int]:
    nets = zip(before.owners, before.net, after.net, strict=True)
    return {who.id: was - now for who, was, now in nets}


def _results(tavern: Tavern, played: Match) -> list[results.Result]:
    """Side bets that were settled stand, so theirs are left out."""
    return [result for result in results.of_game(tavern, played.id) if result.kind == "game"]


def _check_repay(tavern: Tavern, before: Match, after: Match) -> None:
    taking_back.check_on_no_sheet(tavern, _results(tavern, before))
    taking_back.check_unspent(tavern, _owed(before, after))


def _repay(tavern: Tavern, before: Match, after: Match) -> None:
    """Only the difference changes hands."""
    ledger.pay_out(tavern, before.account, _owed(after, before))
    results.undo(tavern, _results(tavern, before))
    start_and_end.write_results(tavern, after)
