"""Every registered game, at its largest, within what Discord takes."""

from functools import partial
from random import Random

import pytest

pytest.importorskip("simcord")

from simcord.components import COMPONENTS_V2_FLAG, validate_components, validate_modal

from taverndice.chat.bot import links, seat_card, widgets
from taverndice.chat.bot.boards import BOARDS
from taverndice.chat.bot.layout import Controls
from taverndice.chat.bot.seat_card import Bookmark
from taverndice.chat.bot.table_card import drawing
from taverndice.chat.markup import length
from taverndice.core.errors import Unreadable
from taverndice.core.text import MAX_NAME
from taverndice.games.registry import GAMES
from taverndice.games.rules_files import PRESETS, preset
from taverndice.live import messages
from taverndice.live.actions import Action, Input, Keys
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.people import access
from taverndice.tavern.play.cheating.tricks import AllowTricks
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.evening.table_setup import OpenTable

MASTER, PLAYERS = 99, range(1, 13)
NAMES = {user: f"{user:02}" + "*🎲"[user % 2] * (MAX_NAME - 2) for user in PLAYERS}
LARGEST = {
    "kings-dice": {"dice_each": 100, "max_rounds": 1},
    "crabjack": {"dice": "4d4 4d6 4d8 4d10 4d12", "limit": 60, "targets": [57, 60]},
}


def check(card):
    """simcord holds Discord's limits on rows, options, labels and ids."""
    sent = widgets.message(card, 2**63 - 1, widgets.new_nonce()).to_components()
    validate_components(sent, flags=COMPONENTS_V2_FLAG)
    assert sum(length(block) for block in card if isinstance(block, str)) <= 4_000
    return {control.what for row in card if isinstance(row, Controls) for control in row.each}


def check_seat(view):
    """Every action is on some page, and every form can be opened."""
    reached, todo = set(), {"page seat 0"}
    while todo:
        _, tab, page = todo.pop().split()
        found = check(seat_card.card(view, Bookmark(tab, int(page), "*" * 900)))
        todo |= {missed for missed in found - reached if missed.startswith("page")}
        reached |= found
    for what, action in seat_card.offered(view).items():
        assert what in reached, action
        if what.startswith("form"):
            validate_modal(widgets.form(action, widgets.Press(1, "", what)).to_dict())


def test_every_game_has_a_board():
    assert BOARDS.keys() == GAMES.keys()


@pytest.mark.parametrize("game", GAMES)
def test_twelve_long_names_play_the_largest_game_from_the_channel(game, db):
    usual = next(rules for rules in map(preset, PRESETS) if rules.game == game)
    rules = type(usual).read(usual.model_dump() | LARGEST.get(game, {}))
    tavern, rng = open_campaign(db, Random(1)), Random(1)
    tavern.do(access.OpenUp())
    links.set_master((MASTER, "mara"), tavern)
    for user, name in NAMES.items():
        links.join(user, {"name": name, "brings": "1000 gp"}, tavern)
    people = [links.viewer(tavern, user).person for user in PLAYERS]
    table = tavern.do(OpenTable(rules=rules, sitters=people, pauses=True))
    tavern.do(AllowTricks(table=table, allowed=True))
    own = partial(seat_card.own_view, asked=table, tavern=tavern)
    check(drawing(table, tavern).card)
    for person in people if rules.banked else [None]:
        tavern.do(Start(table=table, person=person))

    for turn in range(2_000):
        shown = drawing(table, tavern)
        on_show = check(shown.card)
        if not shown.awaited:
            break
        user = max(shown.awaited)
        offered = seat_card.offered(view := own(user))
        mine = [offered[shown.means[user, game]] for game in on_show if (user, game) in shown.means]
        moves = sorted((one for one in mine if one.send["do"] in ("pick", "throw")), key=repr)
        moves = [move for move in moves if not move.inputs]
        bets = [
            action for action in view.actions if action.send["do"] == "offer" and not action.inputs
        ]
        if turn % 12 == 1:
            check_seat(view)
            check_seat(own(MASTER))
        for action in [*bets[:3], rng.choice(moves) if rules.banked else moves[0]][-4:]:
            with tavern.together():
                messages.carry_out(tavern, view.viewer, messages.Message.of(action.send))
        if rules.banked and turn > 40:  # the rest are more of the same
            break
    assert turn > 12
    check_seat(own(1))
    tavern.db.close()


def test_a_list_too_long_for_a_menu_is_typed():
    choices = tuple((number, f"Lender {number}") for number in range(40))
    action = Action("Price", Keys(do="x"), (Input("who", "Who", kind="choice", choices=choices),))
    validate_modal(widgets.form(action, widgets.Press(1, "", "form x")).to_dict())

    def typing(value):
        field = {"component": {"custom_id": "who", "value": value}}
        return widgets.filled(action, {"components": [field]})

    assert typing(" lender  31") == {"who": 31}
    with pytest.raises(Unreadable, match=r"not on offer. Did you mean"):
        typing("Lendr 3")
