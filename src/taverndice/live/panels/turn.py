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
from taverndice.tavern.play.dealing import playing_out
from taverndice.tavern.play.dealing.hints import AskForHint
from taverndice.tavern.play.dealing.moves import Pick, Throw
from taverndice.tavern.play.dealing.undo import GoOn
from taverndice.tavern.play.tables import matches
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.play.tables.seating import HandOver
from taverndice.tavern.rows import game_rows, sitter_rows
from taverndice.tavern.tavern import GM, Tavern, tracked

LONGEST_PAD = 20  # faces that are offered one by one
THEN_ROLL = Keys(then_roll=True)
_DIE = re.compile(r"d(\d+)")


@tracked
def panels(tavern: Tavern, viewer: Viewer, table_id: int) -> Panels:
    if viewer.is_gm:
        games = game_rows.open_games(tavern, table_id)
        return tuple(one for game in games for one in _for_gm(tavern, game))
    me = viewer.person
    if not me:
        return ()
    if away := _stood_in_for(tavern, me, table_id):
        return away
    own = own_game(tavern, me, table_id)
    if not own or not game_rows.is_open(tavern, own):
        return ()
    game = game_view(tavern, own)
    for seat in game.waiting:
        if game.people[seat] == me:
            return _move(tavern, me, game.id, seat) or _waiting(tavern, own)
    return _waiting(tavern, own)


@tracked
def _waiting(tavern: Tavern, game_id: int) -> Panels:
    playing = matches.match(tavern, game_id)
    if playing.played_out:
        return panel("turn", "waiting", playing_out.progress(playing), game=game_id)
    awaited = "the game master" if _held_up(playing) else listed(playing.awaited)
    return panel("turn", "waiting", f"Waiting for {awaited}…", game=game_id)


def _held_up(playing: Match) -> bool:
    return playing.accused or (playing.npcs_wait and all(map(playing.style, playing.waiting)))


@tracked
def _for_gm(tavern: Tavern, game_id: int) -> Panels:
    playing = matches.match(tavern, game_id)
    moves = tuple(one for seat in playing.waiting for one in _move(tavern, GM, game_id, seat))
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
    playing = matches.match(tavern, game_id)
    offer = Offers(tavern, actor)
    if seat not in playing.waiting or playing.style(seat):
        return ()
    prompt = playing.state.prompt
    owner = playing.owners[seat]
    if isinstance(prompt, Choosing):
        pick = Pick(game=game_id, step=playing.step, seat=seat, option=prompt.options[0])
        first = offer("", pick, look="main", shortcut=THEN_ROLL)
        options = [_option(first, option) for option in prompt.options] if first else []
        hint = offer("Hint", AskForHint(game=game_id), look="quiet")
        question = prompt.question
        actions = [*options, hint]
    else:
        assert isinstance(prompt, Rolling)
        question, actions = _roll(offer, playing, seat, prompt)
    title = owner.name if actor == GM else ""
    key = f"move {game_id} {seat}"
    return panel(
        "turn",
        key,
        question,
        *actions,
        title=title,
        game=game_id,
        person=owner.id,
        emblem=owner.emblem,
    )


def _option(first: Action, option: Option) -> Action:
    label = str(option)
    if die := _DIE.fullmatch(label):
        return first.alike(label, {"option": option}, die=int(die[1]))
    return first.alike(label.capitalize(), {"option": option})


def _roll(
    offer: Offers, playing: Match, seat: int, prompt: Rolling
) -> tuple[str, list[Action | None]]:
    """The game master has both ways of rolling, with the seat's usual one first."""
    dice = prompt.dice[seat]
    real = playing.real_dice(seat)
    game, step = playing.id, playing.step
    throw = Throw(game=game, step=step, seat=seat)
    if not real:
        roll = offer(f"Roll {dice}", throw, look="main")
        if roll and offer.actor == GM:
            return "", [
                roll,
                roll.asking("Enter real dice", faces(dice), look="plain", folded=True),
            ]
        return "", [roll]
    if pausing.is_paused(offer.tavern, playing):
        call = offer("No more bets", pausing.CloseBetting(game=game, step=step), look="main")
        question = "Hold your dice while bets are made."
        actions = [call]
    else:
        question = f"Roll your {dice}."
        typed = Throw(game=game, step=step, seat=seat, shown=str(dice.count))
        actions = [offer("Enter", typed, faces(dice), look="main")]
    if offer.actor == GM:
        actions.append(offer(f"Roll {dice} on the screen", throw, folded=True))
    return question, actions


def faces(dice: Dice) -> Input:
    """What real dice show."""
    if dice.count > 1:
        return Input("shown", "What do they show?", hint="the sum, or faces with +", kind="roll")
    pad = tuple((face, str(face)) for face in dice.totals if dice.sides <= LONGEST_PAD)
    return Input("shown", "What does it show?", kind="roll", choices=pad)
