"""Every registered game can be drawn by every front end, and a new one needs only its own files."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from evening import Evening

import taverndice
from taverndice.chat.bot.boards import board
from taverndice.cli.table.drawings import DRAWINGS
from taverndice.games.registry import GAMES
from taverndice.games.rules_files import preset
from taverndice.live.as_json import as_json
from taverndice.tavern.play.dealing import npc_play

HERE = Path(__file__).parent


@pytest.mark.parametrize("game", GAMES)
def test_every_moment_of_a_game_is_drawn_by_every_front_end(db, rechecked, game):
    night = Evening(db, 1)
    ada, bram = night.ids[:2]
    night.send(night.gm, "open", rules=game, sitters=[ada, bram])
    number = night.send(night.gm, "start", table=1, person=ada if preset(game).banked else None)
    night.catch_up()
    (phone,) = (follower for follower in night.followers if follower.key.text == "Ada")
    # Only an option that names a die is drawn as one.
    assert all(action.label == f"d{action.die}" for action in phone.view.actions if action.die)
    night.send(night.gm, "play-out", game=number)
    while steps := npc_play.chores(night.tavern, 1, "web"):
        npc_play.take(night.tavern, steps[0])
        night.catch_up()
        view = phone.view
        shown = view.table.game
        assert DRAWINGS[game](shown) and board(shown, view.coins)
        assert isinstance(json.loads(json.dumps(as_json(view)))["table"]["games"][0]["board"], dict)
        for page in night.followers:
            if page.name in ("play", "screen", "tables"):
                assert f'data-game="{number}"' in "".join(page.parts.values())
    assert sum(shown.net) == 0 and shown.ended == "played"


def test_a_third_game_needs_only_its_folder_and_its_drawings(tmp_path):
    package = shutil.copytree(Path(taverndice.__file__).parent, tmp_path / "taverndice")
    shutil.copytree(HERE / "under", package / "games" / "under")
    (package / "web/templates/games/under.html").write_text(
        "{% macro board(view, game, coins, banking) %}<p>{{ view.scores|listed }}</p>{% endmacro %}"
    )
    for path, line in {
        "cli/table/drawings.py": "DRAWINGS['under'] = lambda game: [str(game.board.scores)]",
        "chat/bot/boards.py": "BOARDS['under'] = lambda view, game, coins: [str(view.scores)]",
    }.items():
        with (package / path).open("a") as file:
            print(line, file=file)

    def python(*args, answers=""):
        env = os.environ | {"PYTHONPATH": str(tmp_path)}
        done = subprocess.run(
            [sys.executable, "-m", *args], input=answers, env=env, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    suites = [__file__, HERE / "test_views.py", HERE.parent / "games" / "test_conformance.py"]
    assert "4 passed" in python("pytest", "-q", "-k", "under and not True", *suites)
    play = ["taverndice", "play", "under", "--player", "Ada", "--npc", "Pip", "--stake", "1"]
    assert "Paid" in python(*play, answers="10\n15\nno\n")
