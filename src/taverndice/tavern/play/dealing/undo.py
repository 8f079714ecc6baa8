"""Taking moves back. Nothing is deleted, and purses follow wholly or not at all."""

import json
from collections import Counter
from collections.abc import Collection
from sqlite3 import Row

from taverndice.core.errors import TavernError
from taverndice.core.text import counted
from taverndice.tavern import ledger
from taverndice.tavern.play.bets import side_bets
from taverndice.tavern.play.bets.side_bets import Bet
from taverndice.tavern.play.dealing import rulings, start_and_end
from taverndice.tavern.play.tables import formats, matches, seating, tables
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.play.tables.tables import Table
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
        seen = self.fresh and tavern.db.select("moves", "game", played.id, "AND again = 'same'")
        if not (undone or played.ended or seen):
            raise TavernError("No move has been made yet. Abandon the game to return the stakes.")

    def run(self, tavern: Tavern) -> None:
        played, db = matches.match(tavern, self.game), tavern.db
        if played.accusation:  # only its ruling is taken back, and it waits for another
            tavern.tell("undone", played.table.id, played.id, what="the ruling")
            if _ruled_afterwards(played):
                rulings.take_back(tavern, played)
            else:
                take_back(tavern, played, [])
            db.update("accusations", played.accusation.id, ruling=None)
            return
        undone = self._undone(tavern, played)
        side_bets.call_off(tavern, played)
        kind = "undone-afresh" if self.fresh else "undone"
        tavern.tell(kind, played.table.id, played.id, what=_what(played, undone))
        take_back(tavern, played, undone)
        if self.fresh:
            db.rows("UPDATE moves SET again = 'fresh' WHERE game = ? AND again = 'same'", played.id)
        # Otherwise NPCs would at once open the round again, and the one before stay out of reach.
        db.update("games", played.id, npcs_wait=self.round or played.npcs_wait)
        if played.last_round:
            tavern.do(start_and_end.PlayOn(game=played.id))

    def _undone(self, tavern: Tavern, played: Match) -> list[Row]:
        rest = "AND NOT undone AND round >= ? ORDER BY number"
        moves = tavern.db.select("moves", "game", played.id, rest, played.state.round - 2)
        return moves[self._kept(played, moves) :]

    def _kept(self, played: Match, moves: list[Row]) -> int:
        """How many of these latest moves stand."""
        cut_short = played.ended == "abandoned" or (
            played.ended == "time" and not played.last_round
        )
        if cut_short or not moves:
            return len(moves)
        if self.round:
            return sum(move["round"] < moves[-1]["round"] for move in moves)
        recent = [move for move in moves if move["round"] >= moves[-1]["round"] - 1]
        by_people = [move for move in recent if not move["by_npc"]]
        last = (by_people or moves)[-1]
        # A virtual roll would only come up the same again, so go back to what led to it.
        said = [it for it in by_people if it["round"] == last["round"] and not _virtual(it)]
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
        tavern.db.update("games", self.game, npcs_wait=False)
        tavern.tell("goes-on", matches.match(tavern, self.game).table.id, self.game)


def _ruled_afterwards(played: Match) -> bool:
    return bool(played.ruling) and played.ended != "abandoned"


def _virtual(move: Row) -> bool:
    return bool(move["dice"]) and not json.loads(move["written"]).get("typed")


def _what(played: Match, undone: list[Row]) -> str:
    if not undone:
        return "the end of the game" if played.ended else "the dice that were seen"
    first = f"{played.names[undone[0]['seat']]}'s {'roll' if undone[0]['dice'] else 'choice'}"
    return first + f" and {counted(len(undone) - 1, 'move')} since" * bool(undone[1:])


def last_played(tavern: Tavern, at: Table) -> int | None:
    """Of the games on show at a table, the one in which a person moved last."""
    shown = formats.of(tavern, at).on_show()
    sql = f"""SELECT game FROM moves WHERE game IN ({", ".join("?" * len(shown))})
        AND NOT undone AND NOT by_npc ORDER BY id DESC LIMIT 1"""
    return int(found) if (found := tavern.db.value(sql, *shown)) else None


def check_take_back(
    tavern: Tavern, played: Match, undone: list[Row], again: Collection[int] = ()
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
    tavern: Tavern, played: Match, undone: list[Row], again: Collection[int] = ()
) -> None:
    """The rolls that are to be made `again` at once keep their side bets. Others are refunded."""
    db = tavern.db
    _return_coin(tavern, played, _settled(tavern, played, undone), again)
    for move in undone:
        seen = move["dice"] and move["id"] not in again
        db.update("moves", move["id"], undone=True, again="same" if seen else None)
    last_move = db.value("SELECT max(id) FROM moves WHERE game = ? AND NOT undone", played.id)
    reopened = {"ended": None, "played_out": False, "last_move": last_move or 0}
    db.update("games", played.id, step=played.step + 1, **reopened)
    if played.ended:
        seating.resume(tavern, played)


def _settled(tavern: Tavern, played: Match, undone: list[Row]) -> list[Bet]:
    """The side bets that these rolls settled."""
    rest = "AND status IN ('won', 'lost') AND move >= ?"
    return side_bets.on_game(tavern, played.id, rest, undone[0]["id"]) if undone else []


def _paid(played: Match, settled: list[Bet], again: Collection[int]) -> Counter[int]:
    paid = Counter(start_and_end.payouts(played) if played.ended else {})
    for bet in settled:
        paid.update(bet.nets)
        paid.update(bet.stakes if bet.move in again else {})
    return paid


def _results(tavern: Tavern, played: Match, settled: list[Bet]) -> list[Row]:
    rows = tavern.db.select("results", "game", played.id, "AND NOT undone")
    return [row for row in rows if row["bet"] in (None, *(bet.id for bet in settled))]


def _check_coin_is_here(
    tavern: Tavern, played: Match, settled: list[Bet], again: Collection[int]
) -> None:
    paid = _paid(played, settled, again)
    for bet in side_bets.live(tavern, played.id):
        paid.subtract(bet.stakes)  # these are refunded first
    start_and_end.check_unspent(tavern, _results(tavern, played, settled), paid)


def _return_coin(tavern: Tavern, played: Match, settled: list[Bet], again: Collection[int]) -> None:
    """Put the payout back on the table, and with it the side bets that undone rolls settled."""
    owed = {person: -amount for person, amount in _paid(played, settled, again).items()}
    ledger.pay_out(tavern, played.account, owed)
    for result in _results(tavern, played, settled):
        tavern.db.update("results", result["id"], undone=True)
    for bet in settled:
        tavern.db.update("bets", bet.id, status="taken" if bet.move in again else "refunded")
        if bet.move not in again:
            said = {"backer": bet.backer.name, "why": "its roll is taken back"}
            tavern.tell("bet-refunded", played.table.id, played.id, to=None, **said)
