"""Taking moves back. Nothing is deleted, and purses follow wholly or not at all."""

from collections import Counter
from collections.abc import Collection

from taverndice.core.errors import TavernError
from taverndice.core.text import counted
from taverndice.tavern import ledger
from taverndice.tavern.economy import results
from taverndice.tavern.economy.results import Result
from taverndice.tavern.play.bets import settling
from taverndice.tavern.play.dealing import rulings, start_and_end
from taverndice.tavern.play.tables import formats, matches, seating, tables
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.play.tables.tables import Table
from taverndice.tavern.rows import accusation_rows, bet_rows, game_rows, move_rows
from taverndice.tavern.rows.bet_rows import Bet
from taverndice.tavern.rows.move_rows import MoveRow
from taverndice.tavern.tavern import Command, Id, Stale, Tavern


class Undo(Command):
    """Take back a person's last choice or typed roll, and all since; or else the whole round."""

    verb = "undo"
    game: Id
    step: Id
    round: bool = False
    fresh: bool = False  # whether virtual dice already seen are rolled anew

    def check(self, tavern: Tavern) -> None:
        played = matches.match(tavern, self.game)
        played.check_step(self.step)
        if _ruled_afterwards(played):
            tables.open_table(tavern, played.table.id)
            rulings.check_take_back(tavern, played)
            return
        undone = self._undone(tavern, played)
        check_take_back(tavern, played, undone)
        seen = self.fresh and move_rows.any_roll_stands(tavern, played.id)
        if not (undone or played.ended or seen):
            raise TavernError("No move has been made yet. Abandon the game to return the stakes.")

    def run(self, tavern: Tavern) -> None:
        played = matches.match(tavern, self.game)
        if played.accusation:  # only its ruling is taken back, and it waits for another
            tavern.tell("undone", played.table.id, played.id, what="the ruling")
            if _ruled_afterwards(played):
                rulings.take_back(tavern, played)
            else:
                take_back(tavern, played, [])
            accusation_rows.rule(tavern, played.accusation.id, None)
            return
        undone = self._undone(tavern, played)
        settling.call_off(tavern, played)
        kind = "undone-afresh" if self.fresh else "undone"
        tavern.tell(kind, played.table.id, played.id, what=_what(played, undone))
        take_back(tavern, played, undone)
        if self.fresh:
            move_rows.let_no_roll_stand(tavern, played.id)
        # Otherwise NPCs would at once open the round again, and the one before stay out of reach.
        game_rows.update(tavern, played.id, npcs_wait=self.round or played.npcs_wait)
        if played.last_round:
            tavern.do(start_and_end.PlayOn(game=played.id))

    def _undone(self, tavern: Tavern, played: Match) -> list[MoveRow]:
        moves = move_rows.from_round(tavern, played.id, played.state.round - 2)
        return moves[self._kept(played, moves) :]

    def _kept(self, played: Match, moves: list[MoveRow]) -> int:
        """How many of these latest moves stand."""
        cut_short = played.ended == "abandoned" or (
            played.ended == "time" and not played.last_round
        )
        if cut_short or not moves:
            return len(moves)
        if self.round:
            return sum(move.round < moves[-1].round for move in moves)
        recent = [move for move in moves if move.round >= moves[-1].round - 1]
        by_people = [move for move in recent if not move.by_npc]
        last = (by_people or moves)[-1]
        # A virtual roll would only come up the same again, so go back to what led to it.
        said = [move for move in by_people if move.round == last.round and not move.virtual_roll]
        return moves.index(said[-1] if said and not self.fresh else last)


class GoOn(Command):
    """Let the NPCs play again, once a round has been undone."""

    verb = "go-on"
    game: Id

    def check(self, tavern: Tavern) -> None:
        playing = matches.match(tavern, self.game)
        playing.check_open()
        if not playing.npcs_wait:
            raise Stale("The NPCs are not waiting. The game goes on as it is.")

    def run(self, tavern: Tavern) -> None:
        game_rows.update(tavern, self.game, npcs_wait=False)
        tavern.tell("goes-on", matches.match(tavern, self.game).table.id, self.game)


def _ruled_afterwards(played: Match) -> bool:
    return bool(played.ruling) and played.ended != "abandoned"


def _what(played: Match, undone: list[MoveRow]) -> str:
    if not undone:
        return "the end of the game" if played.ended else "the dice that were seen"
    first, *since = undone
    what = f"{played.names[first.seat]}'s {'roll' if first.dice else 'choice'}"
    return f"{what} and {counted(len(since), 'move')} since" if since else what


def last_played(tavern: Tavern, at: Table) -> int | None:
    """Of the games on show at a table, the one in which a person moved last."""
    return move_rows.last_moved_in_by_a_person(tavern, formats.of(tavern, at).on_show())


def check_take_back(
    tavern: Tavern, played: Match, undone: list[MoveRow], again: Collection[int] = ()
) -> None:
    played.check_not_accused()
    if later := formats.later_game(tavern, played):
        raise TavernError(
            f"Game {later} has begun since. Only a table's latest game can be taken back; "
            "the game master can give or take coin to put an earlier one right."
        )
    _check_coin_is_here(tavern, played, _settled(tavern, played, undone), again)
    if played.ended:
        seating.check_may_resume(tavern, played)


def take_back(
    tavern: Tavern, played: Match, undone: list[MoveRow], again: Collection[int] = ()
) -> None:
    """The rolls that are to be made `again` at once keep their side bets. Others are refunded."""
    _return_coin(tavern, played, _settled(tavern, played, undone), again)
    for move in undone:
        seen = move.dice and move.id not in again
        move_rows.undo(tavern, move.id, "same" if seen else None)
    last_move = move_rows.last_id(tavern, played.id)
    game_rows.update(tavern, played.id, ended=None, played_out=False, last_move=last_move)
    game_rows.advance(tavern, played.id)
    if played.ended:
        seating.resume(tavern, played)


def _settled(tavern: Tavern, played: Match, undone: list[MoveRow]) -> list[Bet]:
    """The side bets that these rolls settled."""
    return bet_rows.settled_from(tavern, played.id, undone[0].id) if undone else []


def _paid(played: Match, settled: list[Bet], again: Collection[int]) -> Counter[int]:
    paid = Counter(start_and_end.payouts(played) if played.ended else {})
    for bet in settled:
        paid.update(bet.nets)
        paid.update(bet.stakes if bet.move in again else {})
    return paid


def _results(tavern: Tavern, played: Match, settled: list[Bet]) -> list[Result]:
    bets = {bet.id for bet in settled}
    every = results.of_game(tavern, played.id)
    return [result for result in every if result.kind == "game" or result.bet in bets]


def _check_coin_is_here(
    tavern: Tavern, played: Match, settled: list[Bet], again: Collection[int]
) -> None:
    paid = _paid(played, settled, again)
    for bet in bet_rows.live(tavern, played.id):
        paid.subtract(bet.stakes)  # these are refunded first
    start_and_end.check_unspent(tavern, _results(tavern, played, settled), paid)


def _return_coin(tavern: Tavern, played: Match, settled: list[Bet], again: Collection[int]) -> None:
    """Put the payout back on the table, and with it the side bets that undone rolls settled."""
    owed = {person: -amount for person, amount in _paid(played, settled, again).items()}
    ledger.pay_out(tavern, played.account, owed)
    results.undo(tavern, _results(tavern, played, settled))
    for bet in settled:
        if bet.move in again:
            bet_rows.mark(tavern, bet.id, "taken")
        else:
            settling.mark_refunded(tavern, played, bet, "its roll is taken back")
