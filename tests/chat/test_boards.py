import pytest
from scene import Scene

from taverndice.chat.bot.boards import board
from taverndice.cli.table.drawings import DRAWINGS
from taverndice.live.viewers import WATCHER
from taverndice.tavern.play.cheating.accusing import Accuse
from taverndice.tavern.play.dealing.rulings import Rule


@pytest.mark.parametrize(("bram", "ada", "said"), [(3, 6, "dead on"), (2, 4, "on the target")])
def test_only_a_hit_that_earns_the_bonus_is_dead_on(db, bram, ada, said):
    scene = Scene(db)
    scene.kings_dice()
    scene.roll(3)
    scene.pick(1, 1)
    scene.roll(bram, seat=1)
    scene.roll(ada, seat=0)
    if scene.match.state.phase == "call":
        scene.pick("add", "add")
        scene.roll(1, seat=1)
        scene.roll(5, seat=0)
    view = scene.view(WATCHER)
    assert f"**3**, {said}" in board(view.table.game, view.coins)
    scene.tavern.db.close()


def test_a_board_marks_real_dice_and_shows_a_ruling_in_place_of_the_win(db):
    scene = Scene(db)
    scene.crabjack()
    scene.allow_tricks()
    scene.pick("d8")
    scene.roll(shown="7")
    scene.do(Accuse(person=scene.bram, game=scene.game, seat=0))
    scene.do(Rule(game=scene.game, ruling="forfeit"))
    view = scene.view(WATCHER)
    drawn = board(view.table.game, view.coins)
    assert all(words in drawn for words in ("`7` (real)", "Ruled forfeit.", "**Ada** −10 gp"))
    assert "On target" not in drawn
    assert "d8:[7] (real)" in DRAWINGS["crabjack"](view.table.game)[1]
    scene.tavern.db.close()
