"""Going back in a game. Nothing is deleted, and purses follow wholly or not at all."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from taverndice.core.errors import TavernError
from taverndice.tavern import ledger
from taverndice.tavern.economy import results
from taverndice.tavern.economy.results import Result
from taverndice.tavern.people import characters
from taverndice.tavern.play.bets import settling
from taverndice.tavern.play.tables import formats, matches, seating
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.rows import bet_rows, game_rows, move_rows
from taverndice.tavern.rows.bet_rows import Bet
from taverndice.tavern.rows.move_rows import MoveRow
from taverndice.tavern.tavern import Tavern, tracked


class TooLate(TavernError):
    """Nothing that anyone does will bring it back within reach."""


class TakeBack(NamedTuple):
    played: Match
    undone: Sequence[MoveRow] = ()
    again: Sequence[MoveRow] = ()  # those of them that are made again at once

    def keeps(self, bet: Bet) -> bool:
        """A bet waits for a roll that is made again. Any other is refunded."""
        return any(move.id == bet.move for move in self.again)


def check_in_reach(tavern: Tavern, back: TakeBack) -> None:
    if later := formats.later_game(tavern, back.played):
        raise TooLate(
            f"Game {later} has begun since. Only a table's latest game can be taken back; "
            "the game master can give or take coin to put an earlier one right."
        )
    check_on_no_sheet(tavern, _results(tavern, back))


def check_possible_now(tavern: Tavern, back: TakeBack) -> None:
    back.played.check_not_accused()
    owed = _paid(tavern, back)
    for bet in bet_rows.live(tavern, back.played.id):
        owed.subtract(bet.stakes)  # these are refunded first
    check_unspent(tavern, owed)
    if back.played.ended:
        seating.check_may_resume(tavern, back.played)


def check_on_no_sheet(tavern: Tavern, paid: list[Result]) -> None:
    for result in paid:
        if result.recap:
            raise TooLate(
                f"{characters.member(tavern, result.person).name} has cashed out since, so this "
                "is on a character sheet. The game master can give or take coin to put it right."
            )


def check_unspent(tavern: Tavern, owed: Mapping[int, int]) -> None:
    for person_id, amount in owed.items():
        if not _covers(tavern, person_id, amount):
            who = characters.person(tavern, person_id)
            raise TavernError(
                f"{who.has(tavern.coins)} and would have to hand back {tavern.coins.show(amount)}. "
                "They need coin or credit from the game master first."
            )


@tracked
def _covers(tavern: Tavern, person_id: int, amount: int) -> bool:
    """A banker's purse changes with every game, and this seldom does."""
    return amount <= characters.person(tavern, person_id).means


def carry_out(tavern: Tavern, back: TakeBack) -> None:
    played = back.played
    _return_coin(tavern, back)
    for move in back.undone:
        seen = move.dice and move not in back.again
        move_rows.undo(tavern, move.id, "same" if seen else None)
    last_move = move_rows.last_id(tavern, played.id)
    game_rows.update(tavern, played.id, ended=None, played_out=False, last_move=last_move)
    game_rows.advance(tavern, played.id)
    if played.ended:
        seating.resume(tavern, played)
        _keep_time_called(tavern, played)


def _keep_time_called(tavern: Tavern, played: Match) -> None:
    """A game that is brought back after time was called gets only the round that it is in."""
    called = played.ended == "time" or played.table.last_call
    if called and not (played.last_round or played.rules.banked):
        game_rows.update(tavern, played.id, last_round=matches.match(tavern, played.id).state.round)


def _settled(tavern: Tavern, back: TakeBack) -> list[Bet]:
    """The side bets that the undone rolls settled."""
    return bet_rows.settled_from(tavern, back.played.id, back.undone[0].id) if back.undone else []


def _paid(tavern: Tavern, back: TakeBack) -> Counter[int]:
    """What each purse must put back on the table."""
    paid = Counter(back.played.payouts if back.played.ended else {})
    for bet in _settled(tavern, back):
        paid.update(bet.nets)
        if back.keeps(bet):
            paid.update(bet.stakes)
    return paid


def _results(tavern: Tavern, back: TakeBack) -> list[Result]:
    bets = {bet.id for bet in _settled(tavern, back)}
    every = results.of_game(tavern, back.played.id)
    return [result for result in every if result.kind == "game" or result.bet in bets]


def _return_coin(tavern: Tavern, back: TakeBack) -> None:
    owed = {person: -amount for person, amount in _paid(tavern, back).items()}
    ledger.pay_out(tavern, back.played.account, owed)
    results.undo(tavern, _results(tavern, back))
    for bet in _settled(tavern, back):
        if back.keeps(bet):
            bet_rows.mark(tavern, bet.id, "taken")
        else:
            settling.mark_refunded(tavern, back.played, bet, "roll-taken-back")
