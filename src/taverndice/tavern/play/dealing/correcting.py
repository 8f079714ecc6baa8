"""A mistyped face is put right: the player asks, and the game master nods."""

from itertools import takewhile
from typing import Annotated, NamedTuple

from pydantic import Field

from taverndice.core.dice import Dice, parse_dice
from taverndice.core.errors import TavernError
from taverndice.core.moves import Roll
from taverndice.tavern.play.bets import settling
from taverndice.tavern.play.dealing import moves, undo
from taverndice.tavern.play.tables import formats, matches
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.rows import move_rows
from taverndice.tavern.rows.move_rows import MoveRow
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


@tracked
def asked(tavern: Tavern, game_id: int) -> dict[int, str]:
    """What each seat says that its latest typed roll really showed."""
    wanted = {row["move"]: row["shown"] for row in tavern.db.select("corrections", "game", game_id)}
    seats = range(len(matches.owner_ids(tavern, game_id))) if wanted else ()
    rolls = filter(None, (latest_typed(tavern, game_id, seat) for seat in seats))
    return {it.roll.seat: wanted[it.move] for it in rolls if it.move in wanted}


@tracked
def waiting(tavern: Tavern) -> tuple[int, ...]:
    """The games in which a correction is asked for."""
    return tuple(game for (game,) in tavern.db.rows("SELECT DISTINCT game FROM corrections"))


def lapse_overtaken(tavern: Tavern) -> None:
    """Whatever has put a roll out of reach, its player and the game master are told."""
    for game_id in waiting(tavern):
        played = matches.match(tavern, game_id)
        gone = _called_off(played) or not played.table.open or formats.later_game(tavern, played)
        latest = () if gone else [it.move for it in _latest_typed(tavern, game_id).values()]
        sql = "SELECT move, seat FROM corrections JOIN moves ON id = move WHERE moves.game = ?"
        for move, seat in tavern.db.rows(sql, game_id):
            if move not in latest:
                _forget(tavern, move)
                who = played.owners[seat]
                for to in (who.id, GM):
                    tavern.tell("correction-lapsed", None, game_id, to=to, who=who.name)


def _called_off(played: Match) -> bool:
    return bool(played.ruling) or played.ended == "abandoned"


def _forget(tavern: Tavern, move: int | None) -> None:
    tavern.db.rows("DELETE FROM corrections WHERE move = ?", move)


class Correct(Command):
    """From a player it is a request. From the game master it is done at once."""

    verb = "correct"
    game: Id
    seat: Id
    shown: Annotated[str, Field(coerce_numbers_to_str=True)]

    def allows(self, tavern: Tavern, actor: int) -> bool:
        return matches.match(tavern, self.game).seat_of(actor) == self.seat

    def _rolls(self, tavern: Tavern) -> tuple[Typed, Roll]:
        if not (typed := latest_typed(tavern, self.game, self.seat)):
            raise TavernError("That seat has typed in no roll. Only real dice can be corrected.")
        return typed, typed.dice.read(self.seat, self.shown)

    def check(self, tavern: Tavern) -> None:
        played, (typed, roll) = matches.match(tavern, self.game), self._rolls(tavern)
        if roll == typed.roll:
            raise TavernError(f"{roll} is what was typed. Give what the dice really show.")
        if _called_off(played):
            raise TavernError("That game was called off, so its rolls no longer count.")
        undone, together = _since(tavern, played, typed)
        undo.check_take_back(tavern, played, undone, [move.id for move in together])

    def run(self, tavern: Tavern) -> None:
        played, (typed, roll) = matches.match(tavern, self.game), self._rolls(tavern)
        where, who = (played.table.id, played.id), played.names[self.seat]
        if tavern.actor != GM:
            sql = "REPLACE INTO corrections VALUES (?, ?, ?)"
            tavern.db.rows(sql, typed.move, played.id, self.shown)
            tavern.tell("correction-asked", *where, to=GM, who=who)
            return
        _forget(tavern, typed.move)
        undone, together = _since(tavern, played, typed)
        if played.position.landed and undone == together:  # others have yet to roll
            tavern.tell("corrected-unseen", *where, who=who)
        else:
            settling.call_off(tavern, played)
            tavern.tell("corrected", *where, who=who, was=str(typed.roll), now=str(roll))
        undo.take_back(tavern, played, undone, [move.id for move in together])
        for move in together:
            again = roll if move.id == typed.move else move.roll
            made = moves.make(
                tavern, matches.match(tavern, played.id), again, parse_dice(move.dice)
            )
            if move.id != typed.move:  # whoever else has asked is still to be answered
                tavern.db.rows("UPDATE corrections SET move = ? WHERE move = ?", made, move.id)


def _since(tavern: Tavern, played: Match, typed: Typed) -> tuple[list[MoveRow], list[MoveRow]]:
    """This roll and every later move; and of them, those that were rolled along with it."""
    undone = move_rows.from_number(tavern, played.id, typed.number)
    together = takewhile(lambda it: it.dice and it.round == undone[0].round, undone)
    return undone, list(together)


class AnswerCorrection(Command):
    verb = "answer-correction"
    game: Id
    seat: Id
    shown: str  # as the game master saw it asked
    allow: bool

    def _correct(self) -> Correct:
        return Correct(game=self.game, seat=self.seat, shown=self.shown)

    def check(self, tavern: Tavern) -> None:
        if asked(tavern, self.game).get(self.seat) != self.shown:
            raise Stale("That correction is no longer asked for. Look again.")
        if self.allow:
            self._correct().check(tavern)

    def run(self, tavern: Tavern) -> None:
        played, typed = matches.match(tavern, self.game), latest_typed(tavern, self.game, self.seat)
        _forget(tavern, typed and typed.move)
        if self.allow:
            tavern.do(self._correct())
        else:
            owner = played.owners[self.seat].id
            tavern.tell("correction-refused", played.table.id, played.id, to=owner)
