"""Moves at a table. Real dice, virtual dice and NPCs all come this way."""

from typing import Annotated

from pydantic import Field

from taverndice.core.dice import Dice
from taverndice.core.errors import IllegalMove, TavernError
from taverndice.core.game import State
from taverndice.core.moves import Choose, Move, Roll
from taverndice.core.prompts import Choosing, Over, Rolling
from taverndice.tavern.play.bets import settling
from taverndice.tavern.play.cheating import faces, merits, tricks
from taverndice.tavern.play.cheating.merits import Merits
from taverndice.tavern.play.dealing import start_and_end
from taverndice.tavern.play.tables import matches, patter, positions
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.rows import game_rows, move_rows
from taverndice.tavern.tavern import GM, Command, Id, Stale, Tavern

HIGH_STAKES = 5  # times the table's usual bet


class MoveCommand(Command):
    game: Id
    step: Id  # as its sender saw it
    seat: Id

    def allows(self, tavern: Tavern, actor: int) -> bool:
        return matches.match(tavern, self.game).seat_of(actor) == self.seat

    def due(self, tavern: Tavern) -> Match:
        playing = matches.match(tavern, self.game)
        playing.check_open()
        playing.check_not_accused()
        playing.check_step(self.step)
        if self.seat not in playing.waiting:
            raise Stale(f"It is {playing.awaited[0]}'s turn. Wait for yours.")
        return playing


class Pick(MoveCommand):
    verb = "pick"
    option: int | str
    then_roll: bool = False  # where that keeps nobody from betting, or from rolling real dice

    def _choice(self, playing: Match) -> Choose:
        prompt = playing.state.prompt
        if not isinstance(prompt, Choosing):
            raise IllegalMove("There is nothing to choose now. Roll.")
        exact = self.option in prompt.options
        return Choose(self.seat, self.option if exact else prompt.read(self.option))

    def check(self, tavern: Tavern) -> None:
        self._choice(self.due(tavern))

    def run(self, tavern: Tavern) -> int:
        playing = matches.match(tavern, self.game)
        choice = self._choice(playing)
        if not self._rolls_too(playing, choice):
            return make(tavern, playing, choice)
        _merits(tavern, playing, playing.state.apply(choice), self.seat)  # before any writing
        made = make(tavern, playing, choice)
        _roll(tavern, matches.match(tavern, self.game), self.seat, None)
        return made

    def _rolls_too(self, playing: Match, choice: Choose) -> bool:
        if not self.then_roll or playing.table.pauses or playing.real_dice(self.seat):
            return False
        prompt = playing.state.apply(choice).prompt
        return isinstance(prompt, Rolling) and prompt.seats == (self.seat,)


class Throw(MoveCommand):
    """Roll virtual dice, or say what real ones have `shown`."""

    verb = "throw"
    shown: Annotated[str, Field(coerce_numbers_to_str=True)] | None = None

    def check(self, tavern: Tavern) -> None:
        playing = self.due(tavern)
        dice = _dice(playing, self.seat)
        if self.shown is not None:
            if tavern.actor != GM and not playing.owners[self.seat].real_dice:
                raise TavernError("Real dice need the game master's say. Roll on the screen.")
            dice.read(self.seat, self.shown)

    def run(self, tavern: Tavern) -> int:
        return _roll(tavern, matches.match(tavern, self.game), self.seat, self.shown)


def _dice(playing: Match, seat: int) -> Dice:
    prompt = playing.state.prompt
    if not isinstance(prompt, Rolling):
        raise IllegalMove("There is nothing to roll yet. Choose first.")
    return prompt.dice[seat]


def _merits(tavern: Tavern, playing: Match, state: State, seat: int) -> Merits:
    cheating = tricks.could_be_tampered(tavern, playing, seat)
    return merits.known(tavern, state, seat) if cheating else {}


def _roll(tavern: Tavern, playing: Match, seat: int, typed: str | None) -> int:
    dice = _dice(playing, seat)
    if typed is not None:
        settling.refund_unfair(tavern, playing, seat)
        faces.seen_before(tavern, playing, seat, dice)  # real dice are thrown anew
        return make(tavern, playing, dice.read(seat, typed), dice)
    worth = _merits(tavern, playing, playing.state, seat)
    shown = standing_roll(tavern, playing, seat, dice)
    if not shown:
        shown = faces.tampered(tavern, playing, dice, faces.fair(dice, seat, tavern.rng), worth)
    return make(tavern, playing, shown, dice)


def standing_roll(tavern: Tavern, playing: Match, seat: int, dice: Dice) -> Roll | None:
    standing = faces.seen_before(tavern, playing, seat, dice)
    if standing:
        tavern.tell("roll-stands", playing.table.id, playing.id)
    return standing


def make(tavern: Tavern, playing: Match, move: Move, dice: Dice | None = None) -> int:
    """Write a move down, tell of it, and settle whatever it decides."""
    position = playing.position.after(move)
    before = playing.state
    after = position.state
    by_npc = bool(playing.style(move.seat))
    written = move_rows.new_move(position.moves, before.round, move, dice, by_npc)
    made = move_rows.add(tavern, playing.id, written)
    # Those who roll at once share a step, so that none makes another stale.
    step = playing.step if position.landed else playing.step + 1
    npcs_wait = playing.npcs_wait and by_npc
    game_rows.update(tavern, playing.id, last_move=made, step=step, npcs_wait=npcs_wait)
    positions.remember(tavern, playing.id, position, made)
    if position.landed:
        who = playing.names[move.seat]
        tavern.tell("has-rolled", playing.table.id, playing.id, who=who, seat=move.seat)
    else:
        _narrate(tavern, playing, [*playing.position.landed.values(), move])
    if isinstance(move, Roll):
        settling.after_roll(tavern, playing, move, made)
    patter.speak(tavern, playing, playing.game.moods(before, after), made)
    if isinstance(after.prompt, Over):
        start_and_end.pay(tavern, playing.id, "played")
    elif playing.last_round and after.between_rounds and after.round > playing.last_round:
        start_and_end.pay(tavern, playing.id, "time")
    elif after.between_rounds and position.moves >= matches.MAX_MOVES:
        tavern.tell("too-long", playing.table.id, playing.id, moves=matches.MAX_MOVES)
        start_and_end.pay(tavern, playing.id, "time")
    return made


def _narrate(tavern: Tavern, playing: Match, moves: list[Move]) -> None:
    """Those who rolled at once are told of at once, when the last has landed."""
    where = (playing.table.id, playing.id)
    after = playing.position.before_roll
    for move in moves:
        before, after = after, after.apply(move)
        told, *verdict = playing.game.narrate(before, move, after, playing.names)
        if isinstance(move, Roll) and isinstance(before.prompt, Rolling):
            sides = before.prompt.dice[move.seat].sides
            kind = "typed-roll" if move.typed else "roll"
            tavern.tell(
                kind,
                *where,
                told=told,
                seat=move.seat,
                faces=move.faces,
                sides=sides,
                total=move.total,
                moment=_moment(playing, before),
            )
        elif isinstance(move, Choose):
            tavern.tell("choice", *where, told=told, seat=move.seat, option=move.option)
        for line in verdict:
            tavern.tell("verdict", *where, told=line)


def _moment(playing: Match, before: State) -> str:
    """How much hangs on a roll. Every page waits as long for it, whichever board it shows."""
    if before.at_climax:
        return "grand"
    return "tense" if playing.stake >= HIGH_STAKES * playing.table.stake else "plain"
