import pytest
from scene import Scene

from taverndice.chat.bot.boards import board
from taverndice.live.viewers import WATCHER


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
