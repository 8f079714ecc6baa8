"""A mistyped face is put right: the player asks, and the game master nods."""

from collections import Counter
from itertools import takewhile
from typing import Annotated, NamedTuple

from pydantic import Field

from taverndice.core.dice import Dice, parse_dice
from taverndice.core.errors import TavernError
from taverndice.core.moves import Roll
from taverndice.tavern.economy import results
from taverndice.tavern.people import characters
from taverndice.tavern.play.bets import settling
from taverndice.tavern.play.dealing import moves, taking_back
from taverndice.tavern.play.dealing.taking_back import TakeBack
from taverndice.tavern.play.tables import matches
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.rows import correction_rows, move_rows
from taverndice.tavern.rows.correction_rows import Correction
from taverndice.tavern.tavern import GM, Command, Id, Stale, Tavern, tracked


class Typed(NamedTuple):
    move: int
    number: int
    dice: Dice
    roll: Roll


@tracked
def latest_typed(tavern: Tavern, game_id: int, seat: int) -> Typed | None:
    return _latest_typed(tavern, game_id).get(seat)


@tracked
def _latest_typed(tavern: Tavern, game_id: int) -> dict[int, Typed]:
    return {
        seat: Typed(move.id, move.number, parse_dice(move.dice), move.roll)
        for seat, move in move_rows.latest_typed(tavern, game_id).items()
    }


def _going_back(tavern: Tavern, played: Match, typed: Typed) -> TakeBack:
    """This roll and every later move. Those that were rolled along with it are made again."""
    undone = move_rows.from_number(tavern, played.id, typed.number)
    together = takewhile(lambda move: move.dice and move.round == undone[0].round, undone)
    return TakeBack(played, undone, list(together))


def _check_in_reach(tavern: Tavern, played: Match, typed: Typed) -> None:
    if played.called_off:
        raise taking_back.TooLate("That game was called off, so its rolls no longer count.")
    taking_back.check_in_reach(tavern, _going_back(tavern, played, typed))


def _overtaken(tavern: Tavern, request: Correction) -> bool:
    played = matches.match(tavern, request.game)
    typed = latest_typed(tavern, request.game, request.seat)
    if not (typed and typed.move == request.move and played.table.open):
        return True
    try:
        _check_in_reach(tavern, played, typed)
    except taking_back.TooLate:
        return True
    return False


def lapse_overtaken(tavern: Tavern) -> None:
    """Whatever has put a roll out of reach, its player and the game master are told."""
    for request in correction_rows.waiting(tavern):
        if _overtaken(tavern, request):
            correction_rows.forget(tavern, request.move)
            who = characters.member(tavern, request.asker).name
            for to in (request.asker, GM):
                tavern.tell("correction-lapsed", None, request.game, to=to, who=who)


class _AboutOwnRoll(Command):
    game: Id
    seat: Id

    def allows(self, tavern: Tavern, actor: int) -> bool:
        return matches.match(tavern, self.game).seat_of(actor) == self.seat


class Correct(_AboutOwnRoll):
    """From a player it is a request. From the game master it is done at once."""

    verb = "correct"
    shown: Annotated[str, Field(coerce_numbers_to_str=True)]

    def _typed(self, tavern: Tavern) -> Typed:
        if typed := latest_typed(tavern, self.game, self.seat):
            return typed
        raise TavernError("That seat has typed in no roll. Only real dice can be corrected.")

    def check(self, tavern: Tavern) -> None:
        played = matches.match(tavern, self.game)
        typed = self._typed(tavern)
        if typed.dice.read(self.seat, self.shown) == typed.roll:
            raise TavernError(f"{typed.roll} is what was typed. Give what the dice really show.")
        _check_in_reach(tavern, played, typed)
        if tavern.actor == GM:  # who can clear what else is in the way, so a player may still ask
            taking_back.check_possible_now(tavern, _going_back(tavern, played, typed))

    def run(self, tavern: Tavern) -> None:
        played = matches.match(tavern, self.game)
        typed = self._typed(tavern)
        who = played.names[self.seat]
        if tavern.actor != GM:
            correction_rows.ask(tavern, typed.move, played.id, self.shown)
            tavern.tell("correction-asked", played.table.id, played.id, to=GM, who=who)
            return
        correction_rows.forget(tavern, typed.move)
        before = _results(tavern, played)
        _put_right(tavern, played, typed, typed.dice.read(self.seat, self.shown))
        _tell_of_changes(tavern, played, who, before)


def _put_right(tavern: Tavern, played: Match, typed: Typed, roll: Roll) -> None:
    where = (played.table.id, played.id)
    who = played.names[roll.seat]
    back = _going_back(tavern, played, typed)
    if played.position.landed and back.undone == back.again:  # others have yet to roll
        tavern.tell("corrected-unseen", *where, who=who)
    else:
        settling.call_off(tavern, played)
        tavern.tell("corrected", *where, who=who, was=str(typed.roll), now=str(roll))
    taking_back.carry_out(tavern, back)
    for move in back.again:
        shown = roll if move.id == typed.move else move.roll
        made = moves.make(tavern, matches.match(tavern, played.id), shown, parse_dice(move.dice))
        correction_rows.follow(tavern, move.id, made)


def _results(tavern: Tavern, played: Match) -> Counter[int]:
    """What each person has made from a game and its side bets."""
    made = Counter[int]()
    for result in results.of_game(tavern, played.id):
        made[result.person] += result.amount
    return made


def _tell_of_changes(tavern: Tavern, played: Match, who: str, before: Counter[int]) -> None:
    after = _results(tavern, played)
    for person in sorted({*before, *after}):
        if before[person] == after[person] or characters.member(tavern, person).kind != "player":
            continue
        told = {"who": who, "was": before[person], "now": after[person]}
        kind = "result-corrected" if person in after else "result-withdrawn"
        tavern.tell(kind, played.table.id, played.id, to=person, **told)


def _request(tavern: Tavern, game_id: int, seat: int, shown: str | None = None) -> Correction:
    request = correction_rows.find(tavern, game_id, seat)
    if not request or shown not in (None, request.shown):
        raise Stale("That correction is no longer asked for. Look again.")
    return request


class WithdrawCorrection(_AboutOwnRoll):
    verb = "withdraw-correction"

    def check(self, tavern: Tavern) -> None:
        _request(tavern, self.game, self.seat)

    def run(self, tavern: Tavern) -> None:
        played = matches.match(tavern, self.game)
        correction_rows.forget(tavern, _request(tavern, self.game, self.seat).move)
        tavern.tell("correction-withdrawn", played.table.id, played.id, who=played.names[self.seat])


class AnswerCorrection(Command):
    verb = "answer-correction"
    game: Id
    seat: Id
    shown: str  # as the game master saw it asked
    allow: bool

    def _correct(self) -> Correct:
        return Correct(game=self.game, seat=self.seat, shown=self.shown)

    def check(self, tavern: Tavern) -> None:
        _request(tavern, self.game, self.seat, self.shown)
        if self.allow:
            self._correct().check(tavern)

    def run(self, tavern: Tavern) -> None:
        if self.allow:
            tavern.do(self._correct())
            return
        request = _request(tavern, self.game, self.seat)
        correction_rows.forget(tavern, request.move)
        table_id = matches.match(tavern, self.game).table.id
        tavern.tell("correction-refused", table_id, self.game, to=request.asker)
