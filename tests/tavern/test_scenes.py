"""Places that open in one press, limits, and the NPCs who give them a voice."""

from fractions import Fraction
from random import Random

import pytest

from taverndice.analysis import table_sums
from taverndice.core.errors import TavernError
from taverndice.core.moves import Choose, Roll
from taverndice.core.prompts import Choosing, Over
from taverndice.games.crabjack import length
from taverndice.games.registry import game_of
from taverndice.games.rules_files import preset, read_rules
from taverndice.live import sums
from taverndice.live.as_json import as_json
from taverndice.live.viewers import GAME_MASTER, WATCHER, Viewer
from taverndice.tavern.campaign import SetCoins, open_campaign
from taverndice.tavern.people import characters, names, places, players, retiring
from taverndice.tavern.people.notes import KeepNotes
from taverndice.tavern.play.dealing import npc_play
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.evening import scenes
from taverndice.tavern.play.evening.scene_changes import SetLimits, SetScene
from taverndice.tavern.play.evening.scenes import OpenScene
from taverndice.tavern.play.evening.table_setup import OpenTable, TableLimits
from taverndice.tavern.play.tables import tables
from taverndice.tavern.play.tables.patter import Speak
from taverndice.tavern.play.tables.seating import Agree, HandOver, Seat
from taverndice.tavern.tavern import Forbidden

READY = ["The Tarred Eel", "The Carter's Rest", "The Gilded Heron"]


def known(tavern):
    return [who.name for who in characters.roster(tavern)]


def test_one_press_sets_the_scene_and_only_then_does_the_place_come_in(scene):
    scene.table, before = None, known(scene.tavern)
    assert set(READY) <= {action.label for action in scene.view(GAME_MASTER).actions}
    assert known(scene.tavern) == before
    for _ in range(2):
        at = tables.table(scene.tavern, scene.press(GAME_MASTER, "The Gilded Heron"))
        assert (at.terms.title, at.terms.look) == ("Crabjack-21 at The Gilded Heron", "casino")
        assert (at.rules.min_bet, at.rules.max_bet) == (1_000, 50_000)
        assert [who.name for who in (at.house, *at.seated)] == ["Silas Quill", "Widow Thistle"]
        assert known(scene.tavern) == [*before, "The Gilded Heron", "Silas Quill", "Widow Thistle"]


@pytest.mark.parametrize("coins", ["dnd", "shell=1", "crown=240, shilling=12, penny=1"])
@pytest.mark.parametrize("name", READY)
def test_every_ready_place_can_be_played_in_any_coins(db, coins, name):
    tavern = open_campaign(db)
    tavern.do(SetCoins(coins=coins))
    table = tavern.do(OpenScene(name=name.upper()))
    ada = tavern.do(Seat(table=table, name="Ada"))
    assert tavern.do(Start(table=table, person=ada if tables.terms(tavern, table).banker else None))


def test_a_renamed_or_retired_place_does_not_come_back_as_a_new_one(scene):
    place = tables.terms(scene.tavern, scene.do(OpenScene(name=READY[0]))).place
    scene.do(names.Rename(person=place, name="The Bilge"))
    assert [setting.name for setting in scenes.every(scene.tavern)] == ["The Bilge", *READY[1:]]
    scene.do(retiring.Retire(person=place))
    assert [setting.name for setting in scenes.every(scene.tavern)] == READY[1:]


def test_a_player_with_a_regulars_name_is_not_seated_and_a_retired_banker_stays_away(scene):
    scene.do(players.AddPlayer(name="brother tuns (new)", brings=100))
    at = tables.table(scene.tavern, scene.do(OpenScene(name=READY[0])))
    assert not at.seated
    scene.do(retiring.Retire(person=at.house.id))
    assert tables.table(scene.tavern, scene.do(OpenScene(name=READY[0]))).house.name == READY[0]


def test_a_place_of_your_own_has_a_tile_that_outlasts_its_variant(scene):
    place = scene.do(places.AddPlace(name="The Rat"))
    rules = read_rules({"game": "crabjack-21", "name": "Rat Dice"})
    scene.do(places.SaveVariant(place=place, rules=rules))
    scene.do(SetScene(place=place, rules="Rat Dice", regulars=["old maud"], look="den"))
    at = tables.table(scene.tavern, scene.do(OpenScene(name="the rat")))
    assert (at.rules, at.terms.look, at.seated[0].name) == (rules, "den", "Old Maud")
    scene.do(places.DropVariant(place=place, name="Rat Dice"))
    assert scenes.at(scene.tavern, place).rules == preset("crabjack")
    assert "not an NPC" in scene.tavern.refusal(
        SetScene(place=place, rules="crabjack", banker="Ada")
    )


def test_limits_that_move_the_stake_need_everyones_word_again(scene):
    table = scene.do(OpenTable(rules="kings-dice"))
    scene.do(Agree(table=table, person=scene.ada, stake=1_000))
    assert "steps of 2 sp" in scene.tavern.refusal(TableLimits(table=table, max_bet=19))
    scene.do(TableLimits(table=table, min_bet=2_000))
    at = tables.table(scene.tavern, table)
    assert at.terms.stake == 2_000 and not tables.agreed(scene.tavern, at.id)


def test_notes_change_nothing_that_others_receive(scene):
    scene.table = scene.do(OpenScene(name=READY[0]))
    bosun = tables.terms(scene.tavern, scene.table).banker

    def received():
        seen = [as_json(scene.view(viewer)) for viewer in (WATCHER, Viewer(scene.ada))]
        return seen, scene.tavern.last_event

    before = received()
    scene.do(KeepNotes(person=bosun, text=" A spy.\r\n\r\nOwes  300 gp. "))
    assert received() == before
    assert scene.view(GAME_MASTER).slot("secret")[0].text == ("A spy.", "Owes 300 gp.")
    for command in (KeepNotes(person=bosun), Speak(table=scene.table, person=bosun, line="Hm")):
        with pytest.raises(Forbidden):
            scene.do(command, scene.ada)


def test_the_game_master_speaks_through_an_npc_but_never_through_a_player(scene):
    scene.table = scene.do(OpenScene(name=READY[0]))
    bosun = tables.terms(scene.tavern, scene.table).banker
    scene.press(GAME_MASTER, "Say", person=bosun, line="Roll {them} bones.")
    assert scene.view(WATCHER).log[-1].text == "Bosun Harrow: “Roll {them} bones.”"
    with pytest.raises(TavernError, match="a player"):
        scene.press(GAME_MASTER, "Say", person=scene.ada, line="I cheat.")


def test_nobody_gloats_while_behind_or_grumbles_while_ahead(scene):
    scene.table, heard = scene.do(OpenScene(name=READY[1])), set()
    scene.do(Seat(table=scene.table, name="Ada"))
    scene.do(HandOver(table=scene.table, person=scene.ada, style="steady"))
    for _ in range(8):
        scene.game = scene.do(Start(table=scene.table, stake=100))
        while not scene.match.ended:
            seen = scene.tavern.last_event
            steps = npc_play.chores(scene.tavern, scene.table, "web")
            npc_play.take(scene.tavern, next(chore for chore in steps if chore.kind == "move"))
            for said in (
                event.data for event in scene.tavern.events_after(seen) if event.kind == "patter"
            ):
                ahead = scene.match.state.held[said["seat"]] > 10
                assert ahead != (
                    said["line"] in characters.named(scene.tavern, said["who"]).sayings["lost"]
                )
                heard.add(ahead)
    assert heard == {True, False}


def test_a_drunk_throws_the_wrong_count_but_no_absurd_one():
    rules, rng = preset("kings-dice"), Random(1)
    game = game_of(rules)
    for target, counts in ((1, {1, 2, 3}), (14, {2, 3, 4, 5, 6}), (20, {4, 5, 6, 7, 8})):
        state = game.start(rules, 100, 3, 0).apply(Roll(0, target))
        assert {game.strategy.choose(state, "random", rng) for _ in range(200)} == counts


@pytest.mark.parametrize("name", ["crabjack", "crabjack-lose"])
def test_the_length_of_crabjack_is_that_of_every_game_played_through(name):
    rules = preset(name)

    def moves(state):
        prompt = state.prompt
        if isinstance(prompt, Over):
            return 0
        if isinstance(prompt, Choosing):
            return 1 + moves(state.apply(Choose(0, game.strategy.choose(state, "naive", None))))
        faces = prompt.dice[0].totals
        return 1 + Fraction(sum(moves(state.apply(Roll(0, face))) for face in faces), len(faces))

    game = game_of(rules)
    assert length.pauses(rules, 2) == pytest.approx(2 + moves(game.start(rules, 100, 2, 0)))


def test_a_tile_says_how_long_for_that_many():
    rules = preset("kings-dice")
    assert table_sums.length(preset("crabjack"), 2) == "Under a minute a game"
    assert table_sums.length(rules, 5) == "About 5 minutes for 5"
    assert table_sums.length(read_rules({"game": "kings-dice", "max_rounds": 4}), 2) == (
        "About 2 minutes for 2"
    )


@pytest.mark.parametrize("seats", [2, 5])
def test_a_kings_dice_hint_is_one_short_line(seats):
    rules = preset("kings-dice-short")
    state = game_of(rules).start(rules, 100, seats, 0).apply(Roll(0, 14))
    assert len(table_sums.hint(state)) <= 40


def test_the_forecast_counts_those_whom_its_readers_button_would_seat(scene):
    scene.table = scene.do(OpenScene(name=READY[1]))
    for name in ("Ada", "Bram", "Cora"):
        scene.do(Seat(table=scene.table, name=name))
    rules = tables.terms(scene.tavern, scene.table).rules
    for seats in (2, 3, 5):
        scene.tavern.db.tracker.keep(sums.Sum(table_sums.forecast, (rules, seats)), (seats,))
    readers = (WATCHER, Viewer(scene.ada), GAME_MASTER)
    assert [scene.view(viewer).table.forecast for viewer in readers] == [(2,), (3,), (5,)]


@pytest.mark.parametrize(("least", "most", "why"), [(3, 3, "steps of 2 cp"), (500, 100, "Swap")])
def test_limits_that_no_bet_fits_are_refused_wherever_they_are_set(scene, least, most, why):
    limits = {"min_bet": least, "max_bet": most}
    assert why in scene.tavern.refusal(SetLimits(place=1, **limits))
    assert why in scene.tavern.refusal(OpenTable(rules="crabjack", **limits))
    table = scene.do(OpenTable(rules="crabjack"))
    assert why in scene.tavern.refusal(TableLimits(table=table, **limits))
