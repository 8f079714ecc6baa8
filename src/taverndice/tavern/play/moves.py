"""Moves at a table. Real dice, virtual dice and NPCs all come this way."""

import json

from taverndice.core.dice import Dice
from taverndice.core.errors import IllegalMove, TavernError
from taverndice.core.moves import Choose, Move, Roll
from taverndice.core.prompts import Choosing, Over, Rolling
from taverndice.games.records import write_move
from taverndice.tavern.play import matches, patter, side_bets, start_and_end
from taverndice.tavern.play.matches import Match
from taverndice.tavern.tavern import GM, Command, Id, Stale, Tavern


class _MoveCommand(Command):
    game: Id
    step: Id  # as its sender saw it
    seat: Id

    def allows(self, tavern: Tavern, actor: int) -> bool:
        sql = "SELECT owner FROM seats WHERE game = ? AND seat = ?"
        return bool(actor == tavern.db.value(sql, self.game, self.seat))

    def _due(self, tavern: Tavern) -> Match:
        playing = matches.match(tavern, self.game)
        playing.check_open()
        playing.check_step(self.step)
        if self.seat not in playing.waiting:
            raise Stale(f"It is {playing.names[playing.waiting[0]]}'s turn. Wait for yours.")
        return playing


class Pick(_MoveCommand):
    option: int | str
    then_roll: bool = False  # where that keeps nobody from betting, or from rolling real dice

    def run(self, tavern: Tavern) -> int:
        playing = self._due(tavern)
        prompt = playing.state.prompt
        if not isinstance(prompt, Choosing):
            raise IllegalMove("There is nothing to choose now. Roll.")
        made = _make(tavern, playing, Choose(self.seat, prompt.read(self.option)))
        if self.then_roll and not (playing.table.pauses or playing.real_dice(self.seat)):
            now = matches.match(tavern, self.game, playing.table)
            if now.rolling and now.waiting == (self.seat,):
                _throw(tavern, now, self.seat, None)
        return made


class Throw(_MoveCommand):
    """Roll virtual dice, or say what real ones have `shown`."""

    shown: str | None = None

    def run(self, tavern: Tavern) -> int:
        return _throw(tavern, self._due(tavern), self.seat, self.shown)


def _throw(tavern: Tavern, playing: Match, seat: int, shown: str | None) -> int:
    prompt = playing.state.prompt
    if not isinstance(prompt, Rolling):
        raise IllegalMove("There is nothing to roll yet. Choose first.")
    dice = prompt.dice[seat]
    standing = _seen_before(tavern, playing, seat, dice)
    if shown is not None:
        if tavern.actor != GM and not playing.owners[seat].real_dice:
            raise TavernError("Real dice need the game master's say. Roll on the screen.")
        roll = dice.read(seat, shown)
        side_bets.void_unfair(tavern, playing, seat)
    else:
        faces = standing or [tavern.rng.randint(1, dice.sides) for _ in range(dice.count)]
        roll = Roll.of(seat, *faces)
        if standing:
            tavern.say("The roll already seen stands.", "note", playing.table.id, playing.id)
    return _make(tavern, playing, roll, dice)


def _seen_before(tavern: Tavern, playing: Match, seat: int, dice: Dice) -> list[int]:
    """Use up an undone roll of the same dice in this round. Its faces, if they stand."""
    sql = """SELECT id, again, written FROM moves WHERE game = ? AND round = ? AND again IS NOT NULL
        AND seat = ? AND dice = ? ORDER BY number, id LIMIT 1"""
    for seen, again, written in tavern.db.rows(
        sql, playing.id, playing.state.round, seat, str(dice)
    ):
        tavern.db.update("moves", seen, again=None)
        roll = json.loads(written)
        if again == "same" and not roll.get("typed"):
            return list(roll["roll"])
    return []


def _make(tavern: Tavern, playing: Match, move: Move, dice: Dice | None = None) -> int:
    before, position = playing.position, playing.position.after(move)
    after, at = position.state, playing.table
    made = tavern.db.insert(
        "moves",
        game=playing.id,
        number=position.moves,
        round=before.state.round,
        seat=move.seat,
        dice=dice and str(dice),
        written=json.dumps(write_move(move)),
        by_npc=bool(playing.style(move.seat)),
    )
    # Those who roll at once share a step, so that none makes another stale.
    tavern.db.update("games", playing.id, last_move=made, step=playing.step + (not position.landed))
    matches.remember(tavern, playing.id, position, made)
    told, *verdict = playing.game.narrate(before.state, move, after, playing.names)
    tavern.say(told, "roll" if dice else "choice", at.id, playing.id)
    for line in verdict:
        tavern.say(line, "verdict", at.id, playing.id)
    if isinstance(move, Roll):
        side_bets.after_roll(tavern, playing, move, made)
    if said := patter.patter(playing, playing.game.moods(before.state, after), made):
        tavern.say(said, "patter", at.id, playing.id)
    if isinstance(after.prompt, Over):
        start_and_end.pay(tavern, playing.id, at, "played")
    elif playing.last_round and after.between_rounds and after.round > playing.last_round:
        start_and_end.pay(tavern, playing.id, at, "time")
    return made
