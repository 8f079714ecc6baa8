"""The move that a game is waiting for."""

import re

from taverndice.core.dice import Dice
from taverndice.core.moves import Option
from taverndice.core.prompts import Choosing, Rolling
from taverndice.core.text import listed
from taverndice.live.actions import Action, Input, Keys, Offers, Panels, panel
from taverndice.live.spotlight import own_game
from taverndice.live.table_view import game_view
from taverndice.live.viewers import Viewer
from taverndice.tavern.play.bets import pausing
from taverndice.tavern.play.dealing.hints import AskForHint
from taverndice.tavern.play.dealing.moves import Pick, Throw
from taverndice.tavern.play.dealing.undo import GoOn
from taverndice.tavern.play.tables import matches
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.play.tables.seating import HandOver
from taverndice.tavern.rows import (
    sitter_rows,
)
from taverndice.tavern.tavern import GM, Tavern, tracked

LONGEST_PAD = 20  # faces that are offered one by one
THEN_ROLL = Keys(then_roll=True)
_DIE = re.compile(r"d(\d+)")


@tracked
def panels(tavern: Tavern, viewer: Viewer, table_id: int) -> Panels:
    if viewer.is_gm:
        return sum((_for_gm(tavern, it) for it in matches.open_games(tavern, table_id)), ())
    if not (me := viewer.person):
        return ()
    if away := _stood_in_for(tavern, me, table_id):
        return away
    own = own_game(tavern, me, table_id)
    if not own or (game := game_view(tavern, own, None)).ended:
        return ()
    for seat in game.waiting:
        if game.people[seat] == me:
            return _move(tavern, me, game.id, seat)
    return _waiting(tavern, own)


@tracked
def _waiting(tavern: Tavern, game_id: int) -> Panels:
    playing = matches.match(tavern, game_id)
    awaited = "the game master" if _held_up(playing) else listed(playing.awaited)
    return panel("turn", "waiting", f"Waiting for {awaited}…", game=game_id)


def _held_up(playing: Match) -> bool:
    return playing.accused or (playing.npcs_wait and all(map(playing.style, playing.waiting)))


@tracked
def _for_gm(tavern: Tavern, game_id: int) -> Panels:
    playing = matches.match(tavern, game_id)
    moves = sum((_move(tavern, GM, game_id, seat) for seat in playing.waiting), ())
    if not (playing.npcs_wait and any(map(playing.style, playing.waiting))):
        return moves
    go_on = Offers(tavern, GM)("Go on", GoOn(game=game_id), look="main")
    told = "The NPCs wait, in case you want to undo more."
    return moves + panel("turn", f"go on {game_id}", told, go_on, game=game_id)


@tracked
def _stood_in_for(tavern: Tavern, me: int, table_id: int) -> Panels:
    if me not in sitter_rows.stand_ins(tavern, table_id):
        return ()
    back = Offers(tavern, me)("Take my seat back", HandOver(table=table_id, person=me))
    return panel("turn", "stand-in", "An NPC is playing for you.", back)


@tracked
def _move(tavern: Tavern, actor: int, game_id: int, seat: int) -> Panels:
    playing, offer = matches.match(tavern, game_id), Offers(tavern, actor)
    if seat not in playing.waiting or playing.style(seat):
        return ()
    prompt, owner = playing.state.prompt, playing.owners[seat]
    if isinstance(prompt, Choosing):
        pick = Pick(game=game_id, step=playing.step, seat=seat, option=prompt.options[0])
        first = offer("", pick, look="main", shortcut=THEN_ROLL)
        options = [_option(first, option) for option in prompt.options] if first else []
        hint = offer("Hint", AskForHint(game=game_id), look="quiet")
        question, actions = prompt.question, [*options, hint]
    else:
        assert isinstance(prompt, Rolling)
        question, actions = _roll(offer, playing, seat, prompt)
    title, key = owner.name * (actor == GM), f"move {game_id} {seat}"
    return panel("turn", key, question, *actions, title=title, game=game_id, person=owner.id)


def _option(first: Action, option: Option) -> Action:
    die = _DIE.fullmatch(label := str(option))
    return first.alike(
        label if die else label.capitalize(), {"option": option}, die=die and int(die[1])
    )


def _roll(
    offer: Offers, playing: Match, seat: int, prompt: Rolling
) -> tuple[str, list[Action | None]]:
    """The game master has both ways of rolling, with the seat's usual one first."""
    dice, real = prompt.dice[seat], playing.real_dice(seat)
    game, step = playing.id, playing.step
    throw, least = Throw(game=game, step=step, seat=seat), str(dice.count)
    typed = Throw(game=game, step=step, seat=seat, shown=least)
    if not real:
        question, actions = "", [offer(f"Roll {dice}", throw, look="main")]
    elif pausing.is_paused(offer.tavern, playing):
        call = offer("No more bets", pausing.CloseBetting(game=game, step=step), look="main")
        question, actions = "Hold your dice while bets are made.", [call]
    else:
        question, actions = f"Roll your {dice}.", [offer("Enter", typed, faces(dice), look="main")]
    if offer.actor == GM and real:
        actions.append(offer(f"Roll {dice} on the screen", throw, folded=True))
    elif offer.actor == GM:
        actions.append(offer("Enter real dice", typed, faces(dice), folded=True))
    return question, actions


def faces(dice: Dice) -> Input:
    """What real dice show."""
    if dice.count > 1:
        return Input("shown", "What do they show?", hint="the sum, or faces with +", kind="roll")
    pad = tuple((face, str(face)) for face in dice.totals if dice.sides <= LONGEST_PAD)
    return Input("shown", "What does it show?", kind="roll", choices=pad)
