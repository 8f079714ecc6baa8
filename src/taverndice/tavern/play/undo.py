"""Taking moves back. Nothing is deleted, and purses follow wholly or not at all."""

import json
from collections import Counter
from sqlite3 import Row

from taverndice.core.errors import TavernError
from taverndice.core.text import counted
from taverndice.tavern import ledger
from taverndice.tavern.people import characters
from taverndice.tavern.play import matches, side_bets, start_and_end
from taverndice.tavern.play.matches import Match
from taverndice.tavern.play.tables import Table
from taverndice.tavern.tavern import Command, Id, Tavern


class Undo(Command):
    """Take back a person's last choice or typed roll, and all since; or else the whole round."""

    game: Id
    step: Id
    round: bool = False
    fresh: bool = False  # whether virtual dice already seen are rolled anew

    def run(self, tavern: Tavern) -> None:
        played, db = matches.match(tavern, self.game), tavern.db
        played.check_step(self.step)
        _check_latest(tavern, played)
        sql = "SELECT * FROM moves WHERE game = ? AND NOT undone ORDER BY number"
        moves = db.rows(sql, played.id)
        kept = self._kept(played, moves)
        sql = "SELECT id FROM moves WHERE game = ? AND again = 'same'"
        forgotten = db.rows(sql, played.id) if self.fresh else []
        for (seen,) in forgotten:
            db.update("moves", seen, again="fresh")
        if kept == len(moves) and not (played.ended or forgotten):
            raise TavernError("No move has been made yet. Abandon the game to return the stakes.")
        side_bets.call_off(tavern, played)
        what = _what(played, moves[kept:])
        fresh = " The dice will be rolled anew." * self.fresh
        tavern.say(f"The game master takes back {what}.{fresh}", "undo", played.table.id, played.id)
        _return_coin(tavern, played, moves[kept]["id"] if kept < len(moves) else None)
        for move in moves[kept:]:
            again = move["dice"] and ("fresh" if self.fresh else "same")
            db.update("moves", move["id"], undone=True, again=again)
        last_move = moves[kept - 1]["id"] if kept else 0
        db.update("games", played.id, ended=None, step=played.step + 1, last_move=last_move)
        db.update("tables", played.table.id, open=True)
        for owner in played.owners[:1] if played.table.solo else played.owners:
            sql = "INSERT OR IGNORE INTO sitters (table_id, person, latest) VALUES (?, ?, ?)"
            db.rows(sql, played.table.id, owner.id, played.id)  # they may have left since

    def _kept(self, played: Match, moves: list[Row]) -> int:
        """How many moves stand."""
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
        return int((said[-1] if said and not self.fresh else last)["number"]) - 1


def _virtual(move: Row) -> bool:
    return bool(move["dice"]) and not json.loads(move["written"]).get("typed")


def _what(played: Match, undone: list[Row]) -> str:
    if not undone:
        return "the end of the game" if played.ended else "the dice that were seen"
    first = f"{played.names[undone[0]['seat']]}'s {'roll' if undone[0]['dice'] else 'choice'}"
    return first + f" and {counted(len(undone) - 1, 'move')} since" * bool(undone[1:])


def last_played(tavern: Tavern, at: Table) -> int | None:
    """Of the games on show at a table, the one in which a person moved last."""
    shown = matches.on_show(tavern, at)
    sql = f"""SELECT game FROM moves WHERE game IN ({", ".join("?" * len(shown))})
        AND NOT undone AND NOT by_npc ORDER BY id DESC LIMIT 1"""
    return int(found) if (found := tavern.db.value(sql, *shown)) else None


def _check_latest(tavern: Tavern, played: Match) -> None:
    """Against one house, each player has a latest game of their own."""
    sql = """SELECT max(id) FROM games JOIN seats ON game = id AND seat = 0
        WHERE table_id = ? AND id >= ? AND (owner = ? OR NOT ?)"""
    at = played.table
    latest = tavern.db.value(sql, at.id, played.id, played.owners[0].id, at.solo)
    if latest != played.id:
        raise TavernError(
            f"Game {latest} has begun since. Only a table's latest game can be undone; "
            "give or take coin to put an earlier one right."
        )


def _return_coin(tavern: Tavern, played: Match, first_undone: int | None) -> None:
    """Put the payout back on the table, and refund the side bets that undone rolls settled."""
    touched = "game = ? AND status IN ('won', 'lost') AND move >= ?"
    lines = (
        f"game = ? AND NOT undone AND (bet IS NULL OR bet IN (SELECT id FROM bets WHERE {touched}))"
    )
    values = (played.id, played.id, first_undone)
    sql = f"SELECT person FROM results WHERE {lines} AND recap IS NOT NULL"
    if cashed_out := tavern.db.value(sql, *values):
        raise TavernError(
            f"{characters.person(tavern, cashed_out).name} has cashed out since, so this is on a "
            "character sheet. Give or take coin to put it right."
        )
    paid = Counter(start_and_end.payouts(played) if played.ended else {})
    settled = side_bets.where(tavern, touched, played.id, first_undone)
    for bet in settled:
        paid.update(bet.nets)
    for person_id, amount in paid.items():
        who = characters.person(tavern, person_id)
        if amount > who.means:
            raise TavernError(
                f"{who.has(tavern.coins)} and would have to hand back {tavern.coins.show(amount)}. "
                "Give them coin or credit, then undo."
            )
    ledger.pay_out(tavern, played.account, {person: -amount for person, amount in paid.items()})
    tavern.db.rows(f"UPDATE results SET undone = 1 WHERE {lines}", *values)
    for bet in settled:
        tavern.db.update("bets", bet.id, status="refunded")
        tavern.say(f"{bet.backer.name}'s side bet is refunded.", "bet", played.table.id, played.id)
