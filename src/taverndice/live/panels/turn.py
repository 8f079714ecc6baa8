"""The move that a game is waiting for."""

import re

from taverndice.core.moves import Option
from taverndice.core.prompts import Choosing, Rolling
from taverndice.core.text import listed
from taverndice.live.actions import Action, Input, Keys, Offers, Panels, panel
from taverndice.live.table_view import game_view, own_game
from taverndice.live.viewers import Viewer
from taverndice.tavern.play import matches, side_bets, tables
from taverndice.tavern.play.hints import AskForHint
from taverndice.tavern.play.matches import Match
from taverndice.tavern.play.moves import Pick, Throw
from taverndice.tavern.play.seating import HandOver
from taverndice.tavern.tavern import GM, Tavern, tracked

LONGEST_PAD = 20  # faces that are offered one by one
THEN_ROLL = Keys(then_roll=True)


@tracked
def panels(tavern: Tavern, viewer: Viewer, table_id: int) -> Panels:
    if viewer.is_gm:
        games = (game_view(tavern, it, None) for it in matches.open_games(tavern, table_id))
        moves = (_move(tavern, GM, game.id, seat) for game in games for seat in game.waiting)
        return sum(moves, ())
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
    awaited = listed(game.players[seat] for seat in game.waiting)
    return panel("turn", "waiting", f"Waiting for {awaited}…", game=game.id)


@tracked
def _stood_in_for(tavern: Tavern, me: int, table_id: int) -> Panels:
    sitter = tables.table(tavern, table_id).sitters.get(me)
    if not (sitter and sitter.stand_in):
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
        options = [_option(offer, playing, seat, option) for option in prompt.options]
        hint = offer("Hint", AskForHint(game=game_id), look="quiet")
        question, actions = prompt.question, [*options, hint]
    else:
        assert isinstance(prompt, Rolling)
        question, actions = _roll(offer, playing, seat, prompt)
    title, key = owner.name * (actor == GM), f"move {game_id} {seat}"
    return panel("turn", key, question, *actions, title=title, game=game_id, person=owner.id)


def _option(offer: Offers, playing: Match, seat: int, option: Option) -> Action | None:
    pick = Pick(game=playing.id, step=playing.step, seat=seat, option=option)
    die = re.fullmatch(r"d(\d+)", str(option))
    label = str(option) if die else str(option).capitalize()
    return offer(label, pick, look="main", die=die and int(die[1]), shortcut=THEN_ROLL)


def _roll(
    offer: Offers, playing: Match, seat: int, prompt: Rolling
) -> tuple[str, list[Action | None]]:
    dice, game, step = prompt.dice[seat], playing.id, playing.step
    if not playing.real_dice(seat):
        return "", [offer(f"Roll {dice}", Throw(game=game, step=step, seat=seat), look="main")]
    if side_bets.pausing(offer.tavern, playing):
        call = offer("No more bets", side_bets.CloseBetting(game=game, step=step), look="main")
        return "Hold your dice while bets are made.", [call]
    shown = Input("shown", "The sum, or faces with +", kind="roll")
    if dice.count == 1:
        faces = tuple((face, str(face)) for face in dice.totals if dice.sides <= LONGEST_PAD)
        shown = Input("shown", "What does it show?", kind="roll", choices=faces)
    throw = Throw(game=game, step=step, seat=seat, shown=str(dice.count))
    return f"Roll your {dice}.", [offer("Enter", throw, shown, look="main")]
