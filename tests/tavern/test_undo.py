import pytest

from taverndice.core.errors import TavernError
from taverndice.live.viewers import GAME_MASTER
from taverndice.tavern import ledger
from taverndice.tavern.economy import cashing_out, recaps
from taverndice.tavern.economy.purses import GiveCredit, Take
from taverndice.tavern.people import cast
from taverndice.tavern.play.dealing import npc_play, start_and_end
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.play.tables import formats, matches, seating, tables


def win(scene):
    scene.crabjack()
    scene.pick("d8")
    scene.roll(7)


def test_undo_after_the_payout_puts_the_coin_back_on_the_table(scene):
    win(scene)
    scene.undo()
    assert (scene.purse(scene.ada), ledger.held(scene.tavern)) == (9_000, 15_000)
    assert matches.record(scene.tavern, scene.match).moves == []
    assert recaps.recap(scene.tavern).games == 0
    assert "The game master takes back Ada's choice and 1 move since." in scene.told


@pytest.mark.parametrize(("fresh", "total"), [(False, 3), (True, 5)])
def test_a_seen_roll_stands_unless_the_game_master_says_otherwise(scene, fresh, total):
    scene.crabjack()
    scene.pick("d8")
    scene.roll(3)
    scene.undo(round=True, fresh=fresh)
    scene.pick("d8")
    with pytest.raises(TavernError, match="seen before it was undone"):
        scene.offer(scene.bram, "odd")
    scene.roll(5)
    assert scene.match.state.total == total


def test_a_seen_roll_waits_while_other_dice_are_rolled(scene):
    scene.crabjack()
    scene.pick("d8")
    scene.roll(3)
    scene.undo(round=True)
    scene.pick("d4")
    scene.roll(2)
    scene.pick("d8")
    scene.roll(8)
    assert scene.match.state.rolled == ((4, 2), (8, 3))


def test_undoing_a_round_refunds_the_side_bets_that_it_settled(scene):
    scene.kings_dice()
    scene.roll(4)
    scene.pick(2, 1)
    scene.roll(6, 6)
    scene.roll(3)
    after_round_one = scene.match.state
    scene.bet(scene.cora, scene.bram, "odd")
    scene.roll(9)
    scene.pick(2, 2)
    scene.bet(scene.cora, scene.bram, "nearest")
    scene.undo(round=True)
    assert scene.match.state == after_round_one
    assert (scene.purse(scene.cora), scene.purse(scene.bram)) == (10_000, 9_000)


def test_spent_winnings_are_explained_rather_than_overdrawn(scene):
    win(scene)
    scene.do(Take(person=scene.ada, amount=10_000))
    with pytest.raises(TavernError, match="Ada has 5 gp and would have to hand back 15 gp"):
        scene.undo()
    assert scene.match.ended
    scene.do(GiveCredit(person=scene.ada, amount=1_000))
    scene.undo()
    assert scene.purse(scene.ada) == -1_000


def test_what_is_on_a_character_sheet_is_not_undone(scene):
    win(scene)
    scene.do(cashing_out.CashOut(person=scene.ada))
    with pytest.raises(TavernError, match="Ada has cashed out"):
        scene.undo()


def test_only_someones_latest_game_can_be_undone(scene):
    win(scene)
    scene.do(start_and_end.Start(table=scene.table, person=scene.bram))
    scene.undo()
    scene.pick("d8")
    scene.roll()
    scene.do(start_and_end.Start(table=scene.table, person=scene.ada))
    with pytest.raises(TavernError, match="Game 3 has begun since"):
        scene.undo()


def test_a_game_undone_after_its_player_left_seats_them_again(scene):
    win(scene)
    scene.do(seating.Leave(person=scene.ada, table=scene.table))
    scene.undo()
    assert formats.of(scene.tavern, tables.table(scene.tavern, scene.match.table.id)).on_show() == [
        scene.game
    ]


@pytest.mark.parametrize("moves", [1, 2])
def test_fresh_dice_can_be_asked_for_after_a_plain_undo(scene, moves):
    scene.crabjack()
    for die in ("d4", "d6")[:moves]:
        scene.pick(die)
        scene.roll(1)
    scene.undo()
    scene.undo(fresh=True)
    if scene.match.rolling:
        scene.roll(2)
    scene.pick("d4" if moves == 1 else "d6")
    scene.roll(3)
    assert scene.match.state.rolled[-1][1] == 3


def test_one_undo_reaches_a_typed_roll_behind_virtual_ones(scene):
    scene.kings_dice()
    scene.roll(9)
    scene.pick(2, 2)
    scene.roll(shown="12")
    scene.roll(4, 4)
    scene.undo()
    assert (scene.match.rolling, scene.match.waiting) == (True, (1, 0))


def due(scene):
    return npc_play.chores(scene.tavern, scene.table, "web")


def lose_a_round_to_an_npc(scene):
    """She has rolled the King's Die for the next."""
    scene.kings_dice(sitters=[scene.ada, cast.npc(scene.tavern, "Old Maud")])
    scene.roll(4)
    scene.pick(1, 2)
    scene.roll(3)
    scene.roll(6, 6)
    npc_play.take(scene.tavern, *due(scene))


def test_npcs_wait_once_a_round_is_undone_so_that_the_one_before_can_be(scene):
    lose_a_round_to_an_npc(scene)
    scene.undo(round=True)
    assert (scene.match.state.round, due(scene)) == (2, ())
    scene.undo(round=True)
    assert scene.match.position.moves == 0
    scene.roll()  # a person moves
    assert due(scene)


def test_the_game_master_is_offered_going_on(scene):
    lose_a_round_to_an_npc(scene)
    scene.undo(round=True)
    scene.press(GAME_MASTER, "Go on")
    assert due(scene)


def test_the_last_round_is_named_rightly_and_outlasts_an_undo(scene):
    lose_a_round_to_an_npc(scene)
    scene.undo(round=True)
    scene.press(GAME_MASTER, "One more round")
    assert "round 2 will be the last" in scene.told
    scene.undo(round=True)
    assert scene.match.last_round == 2


@pytest.mark.parametrize("closed", [False, True])
def test_undo_seats_nobody_at_two_tables(scene, closed):
    win(scene)
    scene.do(seating.Sit(table=scene.table, person=scene.bram))
    if closed:
        scene.do(start_and_end.CloseTable(table=scene.table))
    other = scene.do(OpenTable(rules="crabjack", sitters=[scene.ada, scene.bram]))
    game = scene.do(start_and_end.Start(table=other, person=scene.ada))
    with pytest.raises(TavernError, match="Ada is in a game at another table"):
        scene.undo()
    scene.do(start_and_end.Abandon(game=game))
    scene.undo()
    assert tables.tables_of(scene.tavern, scene.ada) == (scene.table,)
    assert tables.tables_of(scene.tavern, scene.bram) == (other,)
