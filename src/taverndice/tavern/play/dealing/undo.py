"""The game master's undo: how far back one press goes."""

from taverndice.core.errors import TavernError
from taverndice.core.wording import Phrase, phrase
from taverndice.tavern.play.bets import settling
from taverndice.tavern.play.dealing import rulings, taking_back
from taverndice.tavern.play.dealing.taking_back import TakeBack
from taverndice.tavern.play.tables import formats, matches, tables
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.play.tables.tables import Table
from taverndice.tavern.rows import accusation_rows, game_rows, move_rows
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
        taking_back.check_in_reach(tavern, TakeBack(played, undone))
        taking_back.check_possible_now(tavern, TakeBack(played, undone))
        if played.ended == "time" and not undone:
            raise TavernError("Time was called before any move, so there is no play to take back.")
        seen = self.fresh and move_rows.any_roll_stands(tavern, played.id)
        if not (undone or played.ended or seen):
            raise TavernError("No move has been made yet. Abandon the game to return the stakes.")

    def run(self, tavern: Tavern) -> None:
        played = matches.match(tavern, self.game)
        if played.accusation:  # only its ruling is taken back, and it waits for another
            tavern.tell("undone", played.table.id, played.id, what=phrase("the-ruling"))
            if _ruled_afterwards(played):
                rulings.take_back(tavern, played)
            else:
                taking_back.carry_out(tavern, TakeBack(played))
            accusation_rows.rule(tavern, played.accusation.id, None)
            return
        undone = self._undone(tavern, played)
        settling.call_off(tavern, played)
        kind = "undone-afresh" if self.fresh else "undone"
        tavern.tell(kind, played.table.id, played.id, what=_what(played, undone))
        taking_back.carry_out(tavern, TakeBack(played, undone))
        if self.fresh:
            move_rows.let_no_roll_stand(tavern, played.id)
        # Otherwise NPCs would at once open the round again, and the one before stay out of reach.
        game_rows.update(tavern, played.id, npcs_wait=self.round or played.npcs_wait)

    def _undone(self, tavern: Tavern, played: Match) -> list[MoveRow]:
        moves = move_rows.from_round(tavern, played.id, played.state.round)
        if all(move.by_npc for move in moves):  # then it reaches into an earlier round
            moves = move_rows.from_round(tavern, played.id, played.state.round - 2)
        return moves[self._kept(played, moves) :]

    def _kept(self, played: Match, moves: list[MoveRow]) -> int:
        """How many of these latest moves stand."""
        if played.ended == "abandoned" or not moves:
            return len(moves)
        if self.round:
            return sum(move.round < moves[-1].round for move in moves)
        recent = [move for move in moves if move.round >= moves[-1].round - 1]
        by_people = [move for move in recent if not move.by_npc]
        last = (by_people or moves)[-1]
        # A virtual roll would only come up the same again, so go back to what led to it.
        this_round = (move for move in reversed(by_people) if move.round == last.round)
        last_said = next((move for move in this_round if not move.virtual_roll), last)
        return moves.index(last if self.fresh else last_said)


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


def _what(played: Match, undone: list[MoveRow]) -> Phrase:
    if not undone:
        return phrase("the-ending" if played.ended else "the-seen-dice")
    first, *since = undone
    move = phrase("their-roll" if first.dice else "their-choice", who=played.names[first.seat])
    return phrase("and-since", move=move, count=len(since)) if since else move


def last_played(tavern: Tavern, at: Table) -> int | None:
    """Of the games on show at a table, the one in which a person moved last."""
    return move_rows.last_moved_in_by_a_person(tavern, formats.of(tavern, at).on_show())
