"""Taking moves back. Nothing is deleted, and purses follow wholly or not at all."""

import json
from collections import Counter
from sqlite3 import Row

from taverndice.core.errors import TavernError
from taverndice.core.text import counted
from taverndice.tavern import ledger
from taverndice.tavern.people import characters
from taverndice.tavern.play import formats, matches, side_bets, start_and_end, tables
from taverndice.tavern.play.matches import Match
from taverndice.tavern.play.side_bets import Bet
from taverndice.tavern.play.tables import Table
from taverndice.tavern.tavern import Command, Id, Tavern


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
        _check_latest(tavern, played)
        undone = self._undone(tavern, played)
        seen = self.fresh and tavern.db.select("moves", "game", played.id, "AND again = 'same'")
        if not (undone or played.ended or seen):
            raise TavernError("No move has been made yet. Abandon the game to return the stakes.")
        _check_coin_is_here(tavern, played, _settled(tavern, played, undone))

    def run(self, tavern: Tavern) -> None:
        played, db = matches.match(tavern, self.game), tavern.db
        undone, at = self._undone(tavern, played), played.table.id
        if self.fresh:
            db.rows("UPDATE moves SET again = 'fresh' WHERE game = ? AND again = 'same'", played.id)
        side_bets.call_off(tavern, played)
        kind = "undone-afresh" if self.fresh else "undone"
        tavern.tell(kind, at, played.id, what=_what(played, undone))
        _return_coin(tavern, played, _settled(tavern, played, undone))
        for move in undone:
            again = move["dice"] and ("fresh" if self.fresh else "same")
            db.update("moves", move["id"], undone=True, again=again)
        last_move = db.value("SELECT max(id) FROM moves WHERE game = ? AND NOT undone", played.id)
        reopened = {"ended": None, "played_out": False, "last_move": last_move or 0}
        db.update("games", played.id, step=played.step + 1, **reopened)
        db.update("tables", at, open=True)
        for owner in formats.of(tavern, played.table).seats_taken(played.owners):
            sql = "INSERT OR IGNORE INTO sitters (table_id, person) VALUES (?, ?)"
            db.rows(sql, at, owner.id)  # they may have left since
            tables.set_sitter(tavern, at, owner.id, latest=played.id)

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


def _check_latest(tavern: Tavern, played: Match) -> None:
    player = played.owners[0].id
    latest = formats.of(tavern, played.table).game_of(player)
    if not latest:  # they have left the table, or have sat down again
        rows = tavern.db.select("games", "table_id", played.table.id, "AND id >= ?", played.id)
        latest = max(it["id"] for it in rows if matches.owner_ids(tavern, it["id"])[0] == player)
    if latest != played.id:
        raise TavernError(
            f"Game {latest} has begun since. Only a table's latest game can be undone; "
            "give or take coin to put an earlier one right."
        )


def _settled(tavern: Tavern, played: Match, undone: list[Row]) -> list[Bet]:
    """The side bets that these rolls settled."""
    rest = "AND status IN ('won', 'lost') AND move >= ?"
    return side_bets.on_game(tavern, played.id, rest, undone[0]["id"]) if undone else []


def _paid(played: Match, settled: list[Bet]) -> Counter[int]:
    paid = Counter(start_and_end.payouts(played) if played.ended else {})
    for bet in settled:
        paid.update(bet.nets)
    return paid


def _results(tavern: Tavern, played: Match, settled: list[Bet]) -> list[Row]:
    rows = tavern.db.select("results", "game", played.id, "AND NOT undone")
    return [row for row in rows if row["bet"] in (None, *(bet.id for bet in settled))]


def _check_coin_is_here(tavern: Tavern, played: Match, settled: list[Bet]) -> None:
    for result in _results(tavern, played, settled):
        if result["recap"]:
            raise TavernError(
                f"{characters.person(tavern, result['person']).name} has cashed out since, so "
                "this is on a character sheet. Give or take coin to put it right."
            )
    paid = _paid(played, settled)
    for bet in side_bets.live(tavern, played.id):
        paid.subtract(bet.stakes)  # these are refunded first
    for person_id, amount in paid.items():
        who = characters.person(tavern, person_id)
        if amount > who.means:
            raise TavernError(
                f"{who.has(tavern.coins)} and would have to hand back {tavern.coins.show(amount)}. "
                "Give them coin or credit, then undo."
            )


def _return_coin(tavern: Tavern, played: Match, settled: list[Bet]) -> None:
    """Put the payout back on the table, and refund the side bets that undone rolls settled."""
    owed = {person: -amount for person, amount in _paid(played, settled).items()}
    ledger.pay_out(tavern, played.account, owed)
    for result in _results(tavern, played, settled):
        tavern.db.update("results", result["id"], undone=True)
    for bet in settled:
        tavern.db.update("bets", bet.id, status="refunded")
        said = {"backer": bet.backer.name, "why": "its roll is taken back"}
        tavern.tell("bet-refunded", played.table.id, played.id, to=None, **said)
