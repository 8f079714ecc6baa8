"""What holds of every view, whatever people press."""

import json
import os
import re
from contextlib import suppress
from functools import reduce

import pytest
from evening import Evening
from serving import buttons

from taverndice.games.registry import GAMES
from taverndice.games.rules_files import preset
from taverndice.live import log, views
from taverndice.live.as_json import as_json
from taverndice.live.messages import Message, carry_out
from taverndice.live.viewers import Viewer
from taverndice.tavern import audit
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.play.tables import matches
from taverndice.tavern.rows import game_rows, table_rows
from taverndice.tavern.tavern import NotYet
from taverndice.web.table.frames import merged
from taverndice.web.table.parts import make_page

STEPS = 50
TURNS = 4  # which pages take at being made from nothing; `rechecked` watches them all throughout
SEEDS = range(int(os.environ.get("EVENINGS", "1")))  # more, for a longer search
ANOTHER_WAY = {"react", "share-screen", "seat"}  # not on a turn; a link; a form for several
MOVING = {"pick", "throw", "close-betting"}


def tables_of_every_kind():
    for game in GAMES:
        usual, *others = ("house", "banker", "turns") if preset(game).banked else ("pot",)
        yield game, usual, False
        yield from ((game, format, True) for format in (usual, *others))


class Tried(Exception):
    pass


def differences(followed, fresh):
    alike = isinstance(followed, tuple) and isinstance(fresh, tuple) and len(followed) == len(fresh)
    if followed == fresh or not alike:
        return [(followed, fresh)] * (followed != fresh)
    return [found for pair in zip(followed, fresh, strict=True) for found in differences(*pair)]


def lacking(follower):
    """What its viewer could do through a script, and has no button for."""
    page = "".join(follower.parts.values())
    for game in re.findall(r'data-for="(\d+)" data-more', page):
        opened = make_page("tables", follower.key, {"more": int(game)}, follower.tavern)
        page += str(opened.draw("stage"))
    sent = {message["do"] for message in buttons(page)}
    return {action.send["do"] for action in follower.view.actions} - sent - ANOTHER_WAY


def assert_as_if_just_opened(follower, other, done):
    with other.db.transaction("DEFERRED"):
        fresh = follower.make(other)
    assert not differences(follower.page, fresh), done
    assert not fresh or follower.parts == fresh.draw_all(), done
    if fresh and follower.name in ("play", "tables"):
        assert not lacking(follower), done


def assert_accepted(tavern, viewer, action):
    with suppress(Tried, NotYet), tavern.together():
        carry_out(tavern, viewer, Message.of(action.send))
        raise Tried


def assert_a_stalled_page_would_catch_up(follower):
    late = reduce(merged, follower.sent, {})
    news = [line for frame in follower.sent for line in frame.get("news", [])]
    assert late["parts"] == follower.parts and late.get("news", []) == news[-log.LINES :]


def assert_the_awaited_can_move(tavern):
    for table in table_rows.open_tables(tavern):
        for game in game_rows.open_games(tavern, table):
            playing = matches.match(tavern, game)
            for seat in playing.waiting:
                if not playing.style(seat):
                    view = views.usual_view(tavern, Viewer(playing.owners[seat].id))
                    assert MOVING & {action.send["do"] for action in view.actions}, view.panels


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("game", "format", "pauses"), list(tables_of_every_kind()))
def test_views_stay_true_and_their_actions_work(db, rechecked, game, format, pauses, seed):
    night = Evening(db, f"{game} {format} {pauses} {seed}")
    ada, bram, cora, _ = night.ids
    terms = {"banker": {"house": cora}, "turns": {"turns": 3}}.get(format, {})
    sitters = [ada, bram, night.npc]
    night.send(night.gm, "open", rules=game, sitters=sitters, stake="2", pauses=pauses, **terms)
    night.send(night.gm, "allow-tricks", table=1, allowed=pauses)
    night.send(night.gm, "real-dice", person=bram, real=True)
    # It remembers nothing of the first, and what it tries wakes none of the first one's pages.
    other, done, tried = open_campaign(db), [], set()
    other.db.tracker.trusting = True  # all that it remembers is thrown away at each step
    for step in range(STEPS):
        done.append(night.step())
        night.catch_up()
        other.db.tracker.spoil_all()
        for follower in night.followers[step % TURNS :: TURNS]:
            assert_as_if_just_opened(follower, other, done)
        plain = [
            pair for pair in night.offered if not any(field.required for field in pair[1].inputs)
        ]
        for pair in {*night.rng.sample(plain, min(8, len(plain))), *set(plain) - tried}:
            assert_accepted(other, *pair)
        tried.update(plain)
        assert_the_awaited_can_move(other)
    assert MOVING & set(done)
    for follower in night.followers:
        assert_as_if_just_opened(follower, other, done)
        assert_a_stalled_page_would_catch_up(follower)
    assert json.dumps(as_json(night.view(night.gm)))
    assert audit.faults(other) == []
