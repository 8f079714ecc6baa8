import pytest

from taverndice.core.errors import TavernError
from taverndice.games.rules_files import read_rules
from taverndice.live.viewers import GAME_MASTER, Viewer
from taverndice.tavern import campaign, ledger
from taverndice.tavern.economy.purses import Give, GiveCredit, SetPurse, Take
from taverndice.tavern.people import places, players
from taverndice.tavern.people.characters import THE_HOUSE
from taverndice.tavern.play.dealing import start_and_end
from taverndice.tavern.play.dealing.moves import Pick, Throw
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.evening import table_setup
from taverndice.tavern.play.evening.scene_changes import SetLimits
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.play.tables import formats, matches, seating, tables


def test_the_stake_and_the_houses_worst_case_are_held_and_then_paid(scene):
    scene.crabjack()
    assert (scene.purse(scene.ada), ledger.held(scene.tavern)) == (9_000, 15_000)
    scene.pick("d8")
    scene.roll(7)
    assert (scene.purse(scene.ada), scene.purse(THE_HOUSE)) == (10_500, 9_999_500)
    assert ledger.held(scene.tavern) == 0


def test_a_house_names_the_largest_bet_it_can_cover_until_it_has_credit(scene):
    with pytest.raises(TavernError, match="largest bet that works is 7 gp 1 sp 4 cp"):
        scene.crabjack(house=scene.bram, stake=1_000)
    scene.do(GiveCredit(person=scene.bram, amount=4_000))
    scene.crabjack(house=scene.bram, stake=1_000)
    assert scene.purse(scene.bram) == -4_000


def test_nobody_bets_or_loses_what_they_do_not_have(scene):
    with pytest.raises(TavernError, match="Ada has 100 gp and cannot put up 101 gp"):
        scene.crabjack(stake=10_100)
    with pytest.raises(TavernError, match="Ada has 100 gp"):
        scene.do(Take(person=scene.ada, amount=10_001))


def test_a_command_sent_twice_counts_once_for_each_actor(scene):
    for _ in range(2):
        scene.do(Give(person=scene.ada, amount=5), key="same")
    with pytest.raises(TavernError, match="used for another message"):
        scene.do(Give(person=scene.ada, amount=6), key="same")
    assert scene.purse(scene.ada) == 10_005
    table = scene.do(table_setup.OpenTable(rules="crabjack"))
    start = Start(table=table, person=scene.ada)
    assert scene.do(start, scene.ada, "same") == scene.do(start, scene.ada, "same") == 1


def test_a_stale_move_is_refused_but_those_who_roll_at_once_share_a_step(scene):
    scene.kings_dice()
    stale = scene.now
    scene.roll(10)
    with pytest.raises(TavernError, match="moved on"):
        scene.do(Pick(**stale, seat=1, option=3))
    scene.pick(1, 1)
    shared = scene.now
    scene.do(Throw(**shared, seat=0), scene.ada)
    scene.do(Throw(**shared, seat=1), scene.bram)
    assert scene.match.step == shared["step"] + 1


def test_players_act_only_for_themselves(scene):
    scene.crabjack()
    for command in (
        Pick(**scene.now, seat=0, option="d8"),
        Start(table=scene.table, person=scene.cora),
        Give(person=scene.bram, amount=1),
        start_and_end.Abandon(game=scene.game),
        seating.HandOver(table=scene.table, person=scene.ada, style="drunk"),
    ):
        with pytest.raises(TavernError, match="not yours"):
            scene.do(command, scene.bram)


def test_real_dice_need_the_game_masters_say_and_are_marked_on_the_record(scene):
    scene.crabjack()
    scene.pick("d10")
    with pytest.raises(TavernError, match="game master's say"):
        scene.roll(shown="7", actor=scene.ada)
    scene.do(players.UseRealDice(person=scene.ada, real=True))
    scene.roll(shown="0", actor=scene.ada)
    assert matches.record(scene.tavern, scene.match).moves[-1] == {
        "seat": 0,
        "roll": [10],
        "typed": True,
    }


def test_only_those_who_agreed_to_the_stake_are_dealt_in(scene):
    table = scene.do(table_setup.OpenTable(rules="kings-dice"))
    scene.do(seating.Agree(person=scene.cora, table=table, stake="10"), scene.cora)
    for who in (scene.ada, scene.bram):
        scene.do(seating.Agree(person=who, table=table, stake="1 gp a die"), who)
    scene.game = scene.do(Start(table=table), scene.ada)
    assert (scene.match.names, scene.match.stake) == (["Ada", "Bram"], 2_000)


def test_the_last_round_is_played_out_and_everyone_cashes_in(scene):
    scene.kings_dice()
    scene.roll(4)
    scene.do(start_and_end.CallTime(game=scene.game))
    scene.pick(2, 1)
    scene.roll(6, 6)
    scene.roll(3)
    assert (scene.match.ended, scene.match.net) == ("time", (200, -200))
    assert matches.record(scene.tavern, scene.match).net() == (200, -200)


@pytest.mark.parametrize("seats", [2, 3])
def test_with_turns_everyone_plays_and_banks_equally_often(scene, seats):
    sitters = [scene.ada, scene.bram, scene.cora][:seats]
    table = scene.do(
        table_setup.OpenTable(rules="crabjack-half", sitters=sitters, turns=3, stake=100)
    )
    owners = []
    for _ in range(3 * seats):
        scene.game = scene.do(Start(table=table))
        owners.append([who.id for who in scene.match.owners])
        scene.pick("d8")
        scene.roll(7)
    for side in (0, 1):
        assert sorted(pair[side] for pair in owners) == sorted(sitters * 3)
    assert {
        score.net
        for score in formats.of(
            scene.tavern, tables.table(scene.tavern, scene.match.table.id)
        ).scores
    } == {0}
    with pytest.raises(TavernError, match="Every turn has been taken"):
        scene.do(Start(table=table))


def test_turns_that_cannot_go_on_say_who_is_short(scene):
    scene.crabjack(rules="crabjack-half", sitters=[scene.ada, scene.bram], turns=1, stake=200)
    scene.pick("d8")
    scene.roll(7)
    scene.do(Take(person=scene.ada, amount=9_000))
    short = "Ada 0 turns to play and 1 to bank; Bram 1 turn to play and 0 to bank"
    with pytest.raises(TavernError, match="cannot cover"):
        scene.do(Start(table=scene.table))
    scene.do(start_and_end.CloseTable(table=scene.table))
    assert short in scene.told


def test_a_place_has_its_own_purse_limits_and_variants_and_a_game_keeps_its_rules(scene):
    rat = scene.do(places.AddPlace(name="The Drowned Rat", purse=5_000))
    scene.do(SetLimits(place=rat, max_bet=400))

    def save(pays):
        rules = read_rules({"game": "crabjack", "name": "Rat", "target_pays": pays})
        scene.do(places.SaveVariant(place=rat, rules=rules, replace=True))

    save(3)
    with pytest.raises(TavernError, match="maximum bet is 4 gp"):
        scene.crabjack(rules="rat", place=rat, stake=500)
    with pytest.raises(TavernError, match="The Drowned Rat has 50 gp and cannot cover"):
        scene.crabjack(rules="rat", place=rat, stake=400)
    scene.crabjack(rules="rat", place=rat, stake=100)
    save(2)
    scene.pick("d8")
    scene.roll(7)
    assert scene.purse(rat) == 4_800


def test_coin_ratios_are_fixed_once_coin_has_changed_hands(scene):
    with pytest.raises(TavernError, match="fixed at 100:10:1"):
        scene.do(campaign.SetCoins(coins="crown=240, penny=1"))
    scene.do(campaign.SetCoins(coins="sun=100, moon=10, star=1"))
    assert scene.tavern.coins.show(scene.purse(scene.ada)) == "100 sun"


def test_a_table_opens_at_a_round_stake_that_its_bankers_can_cover(scene):
    turns = {"rules": "crabjack-half", "sitters": [scene.ada, scene.bram], "turns": 1}
    with pytest.raises(TavernError, match="largest bet that works is 2 gp 5 sp 6 cp"):
        scene.do(table_setup.OpenTable(**turns, stake=1_000))
    scene.crabjack(**turns)
    assert scene.match.stake == 200


def test_a_player_sits_at_one_table(scene):
    first, second = (
        scene.do(table_setup.OpenTable(rules="crabjack", sitters=[scene.ada])) for _ in "12"
    )
    assert [list(tables.table(scene.tavern, at).sitters) for at in (first, second)] == [
        [],
        [scene.ada],
    ]


def turns_with_40_gp_each(scene, **terms):
    sitters = [scene.ada, scene.bram]
    for who in sitters:
        scene.do(SetPurse(person=who, amount=4_000))
    scene.table = scene.do(OpenTable(rules="crabjack-half", sitters=sitters, turns=3, **terms))


def bust(scene):
    scene.pick("d12")
    scene.roll(12)


def test_the_usual_bet_for_turns_survives_the_worst_of_every_turn(scene):
    turns_with_40_gp_each(scene)
    for _ in range(3):
        scene.game = scene.do(Start(table=scene.table))
        bust(scene)
        scene.game = scene.do(Start(table=scene.table))
        for die, face in (("d4", 2), ("d6", 1), ("d8", 1), ("d10", 1), ("d12", 1)):
            scene.pick(die)
            scene.roll(face)
        assert scene.match.state.outcome == "jackpot"
    assert scene.view(GAME_MASTER).table.company.finale.headline == "Bram wins!"


def test_stalled_turns_offer_a_smaller_bet_and_an_end(scene):
    turns_with_40_gp_each(scene, stake=100)
    scene.game = scene.do(Start(table=scene.table))
    bust(scene)
    scene.do(SetPurse(person=scene.ada, amount=3_800))
    assert "End the turns here" in [action.label for action in scene.view(GAME_MASTER).actions]
    scene.game = scene.press(Viewer(scene.bram), "Play the rest for 2 sp")
    assert scene.match.stake == scene.match.table.stake == 20


def test_a_banker_whose_coin_is_held_for_another_game_is_not_called_broke(scene):
    scene.table = scene.do(OpenTable(rules="crabjack", house=scene.cora))
    scene.do(Start(table=scene.table, person=scene.ada, stake=700))
    (told,) = scene.view(Viewer(scene.bram)).slot("turn")
    assert told.text[0].startswith(
        "98 gp of Cora's is held for another game. Wait for that to end."
    )
