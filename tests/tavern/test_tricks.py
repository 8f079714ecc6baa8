import pytest

from taverndice.core.errors import TavernError
from taverndice.games.rules_files import read_rules
from taverndice.live.viewers import GAME_MASTER, WATCHER, Viewer
from taverndice.tavern.economy import cashing_out, nights
from taverndice.tavern.people import cast, names, places, players, ready_cast, traits
from taverndice.tavern.people.characters import THE_HOUSE
from taverndice.tavern.people.traits import SetTraits
from taverndice.tavern.play.cheating import tricks, witnesses
from taverndice.tavern.play.dealing import npc_play
from taverndice.tavern.play.dealing.start_and_end import Abandon, Start
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.play.tables import matches, seating
from taverndice.tavern.tavern import Forbidden


@pytest.fixture
def crabjack(scene):
    scene.crabjack()
    scene.allow_tricks()
    return scene


@pytest.fixture
def kings_dice(scene):
    """For 8, with Bram on one die and Ada on two."""
    scene.kings_dice()
    scene.allow_tricks()
    scene.roll(8)
    scene.pick(1, 2)
    return scene


def deal_again(scene):
    if not scene.match.ended:
        scene.do(Abandon(game=scene.game))
    scene.game = scene.do(Start(table=scene.table, person=scene.ada))


def make_crooked(scene, share="100%"):
    scene.do(places.SetCrooked(place=THE_HOUSE, share=share))


def test_a_plain_table_shows_only_the_game_masters_switch(scene):
    scene.crabjack()
    verbs = {"allow-tricks", "trick", "traits", "accuse", "habit", "rule"}
    for viewer, wanted in ((GAME_MASTER, {"allow-tricks"}), (Viewer(scene.ada), set())):
        assert {action.send["do"] for action in scene.view(viewer).actions} & verbs == wanted
    with pytest.raises(TavernError, match="not allowed at this table"):
        scene.ready()


@pytest.mark.parametrize(("first", "second", "shown"), [(3, 7, 7), (7, 3, 7)])
def test_a_switch_shows_the_better_of_two_rolls(crabjack, first, second, shown):
    crabjack.press(Viewer(crabjack.ada), "Switch")
    crabjack.pick("d8")
    crabjack.bet(crabjack.bram, crabjack.cora, "shows", number=7)
    crabjack.roll(first, secret=[second, 20])
    assert matches.record(crabjack.tavern, crabjack.match).moves[-1] == {"seat": 0, "roll": [shown]}
    assert crabjack.purse(crabjack.bram) == 10_700
    assert crabjack.heard(Viewer(crabjack.ada)) == [
        "Your switch is ready for your next roll.",
        "Your switch works: 3 becomes 7."
        if first == 3
        else "Your switch finds nothing better: 7 stands.",
    ]


@pytest.mark.parametrize(("first", "shown"), [(6, 7), (8, 7), (7, 7)])
def test_a_nudge_turns_a_die_one_pip_if_that_is_better(crabjack, first, shown):
    crabjack.ready("nudge")
    crabjack.pick("d8")
    crabjack.roll(first)
    assert crabjack.match.state.total == shown


@pytest.mark.parametrize("first", [6, 8])
def test_a_nudge_goes_up_where_both_are_as_good_and_stays_on_the_die(scene, first):
    scene.crabjack(rules=read_rules({"game": "crabjack", "targets": [5, 7, 9]}))
    scene.allow_tricks()
    scene.ready("nudge")
    scene.pick("d8")
    scene.roll(first)
    assert scene.match.state.total == 7


@pytest.mark.parametrize(("faces", "shown"), [((6, 1), (6, 2)), ((1, 6), (2, 6)), ((4, 5), (3, 5))])
def test_in_kings_dice_nearer_is_better(kings_dice, faces, shown):
    kings_dice.ready("nudge")
    kings_dice.roll(*faces, seat=0)
    assert kings_dice.match.position.landed[0].faces == shown


def test_nobody_cheats_on_the_kings_die(scene):
    scene.kings_dice()
    scene.allow_tricks()
    make_crooked(scene)
    with pytest.raises(TavernError, match="Nobody cheats"):
        scene.ready()
    scene.roll(8, secret=[1, 1])
    assert (scene.match.state.target, witnesses.truth(scene.tavern, scene.game)) == (8, ())


def test_a_trick_is_its_owners_once_a_game_and_on_virtual_dice(crabjack):
    with pytest.raises(Forbidden):
        crabjack.do(tricks.Ready(game=crabjack.game, seat=0, kind="nudge"), crabjack.bram)
    with pytest.raises(TavernError, match="rolls no dice"):
        crabjack.ready(seat=1)
    crabjack.ready()
    with pytest.raises(TavernError, match="a game allows one"):
        crabjack.ready("nudge")
    crabjack.press(Viewer(crabjack.ada), "Think better of it")
    crabjack.real_dice(crabjack.ada)
    with pytest.raises(TavernError, match="virtual dice"):
        crabjack.ready()


def test_undo_gives_no_new_check_and_no_second_trick(crabjack):
    crabjack.ready()
    crabjack.pick("d8")
    crabjack.roll(3, secret=[7, 2])
    crabjack.undo()
    with pytest.raises(TavernError, match="a game allows one"):
        crabjack.ready()
    crabjack.pick("d8")
    crabjack.roll(2)
    assert (crabjack.match.state.total, len(witnesses.truth(crabjack.tavern, crabjack.game))) == (
        7,
        1,
    )


def test_a_roll_that_was_seen_cannot_be_tampered_with(crabjack):
    crabjack.pick("d8")
    crabjack.roll(6)
    crabjack.undo()
    crabjack.pick("d8")
    with pytest.raises(TavernError, match="seen before"):
        crabjack.ready("nudge")
    crabjack.undo()
    crabjack.ready("nudge")
    crabjack.pick("d8")
    crabjack.roll()
    assert crabjack.match.state.total == 6


@pytest.mark.parametrize(
    ("kind", "face", "seen"),
    [("switch", 8, True), ("switch", 9, False), ("nudge", 13, True), ("nudge", 14, False)],
)
def test_a_check_below_someones_notice_is_seen(crabjack, kind, face, seen):
    crabjack.do(SetTraits(person=crabjack.ada, sleight=3))
    crabjack.do(SetTraits(person=crabjack.bram, notice=12))
    crabjack.ready(kind)
    crabjack.pick("d8")
    crabjack.roll(3, secret=[3, face] if kind == "switch" else [face])
    assert bool(crabjack.heard(Viewer(crabjack.bram))) == seen
    assert not crabjack.heard(Viewer(crabjack.cora))
    assert crabjack.heard(GAME_MASTER)[-1].endswith(f"seen by {'Bram' if seen else 'nobody'}.")
    assert "Bram" not in "".join(crabjack.heard(Viewer(crabjack.ada)))


def test_those_at_other_tables_or_gone_home_see_nothing(crabjack):
    dara = crabjack.do(players.AddPlayer(name="Dara", brings=0))
    crabjack.do(seating.Sit(table=crabjack.table, person=dara))
    crabjack.do(OpenTable(rules="crabjack", sitters=[crabjack.bram]))
    crabjack.do(cashing_out.CashOut(person=crabjack.cora))
    crabjack.ready()
    crabjack.pick("d8")
    crabjack.roll(3, secret=[3, 2])
    assert crabjack.heard(GAME_MASTER)[-1].endswith("seen by The house and Dara.")
    secrets = crabjack.view(GAME_MASTER).slot("secret")
    (card,) = [panel for panel in secrets if panel.urgent]  # Dara has no phone
    assert card.title.endswith("saw Ada switch the dice")
    assert {action.detail for action in card.main_actions} == {"as The house", "as Dara"}


def test_each_earlier_trick_that_night_adds_two_to_notice(crabjack):
    def seen():
        deal_again(crabjack)
        crabjack.ready()
        crabjack.pick("d8")
        crabjack.roll(3, secret=[3, 13])
        return "nobody" not in witnesses.truth(crabjack.tavern, crabjack.game)[0].words

    assert [seen(), seen(), seen()] == [False, False, True]
    nights.end(crabjack.tavern)
    assert not seen()


def test_a_natural_one_goes_in_the_public_log(crabjack):
    crabjack.do(SetTraits(person=crabjack.ada, sleight=30))
    crabjack.ready()
    crabjack.pick("d8")
    crabjack.roll(3, secret=[7, 1])
    assert "fumbles" in [line.event for line in crabjack.view(WATCHER).log]
    assert crabjack.match.state.total == 7


def test_a_player_gives_their_traits_once(crabjack):
    crabjack.press(Viewer(crabjack.ada), "Save them", sleight="+5", notice="12")
    for person in (crabjack.ada, crabjack.bram):
        with pytest.raises(Forbidden):
            crabjack.do(SetTraits(person=person, sleight=30), crabjack.ada)
    with pytest.raises(TavernError, match="10 to 30"):
        crabjack.press(GAME_MASTER, "Set traits", person=crabjack.ada, sleight="31")
    crabjack.press(GAME_MASTER, "Set traits", person=crabjack.ada, sleight="−2")
    assert traits.of(crabjack.tavern, crabjack.ada) == (-2, 12, None)


def test_one_regular_cheats_by_habit_under_any_name_and_once_a_game(scene):
    assert [regular.name for regular in ready_cast.regulars().values() if regular.habit] == [
        "Silas Quill"
    ]
    silas, maud = (cast.npc(scene.tavern, name) for name in ("Silas Quill", "Old Maud"))
    scene.do(names.Rename(person=silas, name="Lord Vex"))
    scene.table = scene.do(OpenTable(rules="crabjack"))
    scene.allow_tricks()
    counts = {silas: set(), maud: set()}
    for who in [silas, maud] * 12:
        game = scene.do(Start(table=scene.table, person=who))
        while not matches.match(scene.tavern, game).ended:
            npc_play.take(scene.tavern, npc_play.chores(scene.tavern, scene.table, "web")[-1])
        counts[who].add(len(witnesses.truth(scene.tavern, game)))
    assert counts == {silas: {0, 1}, maud: {0}}


@pytest.mark.parametrize(("first", "second"), [(7, 3), (3, 7)])
def test_a_crooked_place_shows_the_worse_roll(crabjack, first, second):
    make_crooked(crabjack)
    crabjack.pick("d8")
    crabjack.roll(first, secret=[second, 9])
    assert crabjack.match.state.total == 3
    assert "The house switches Ada's dice" in crabjack.heard(Viewer(crabjack.ada))[0]


@pytest.mark.parametrize("spared", ["real dice", "an NPC"])
def test_what_a_crooked_place_leaves_alone(scene, spared):
    make_crooked(scene)
    scene.table = scene.do(OpenTable(rules="crabjack"))
    who = cast.npc(scene.tavern, "Old Maud") if spared == "an NPC" else scene.ada
    scene.game = scene.do(Start(table=scene.table, person=who))
    scene.pick("d8")
    scene.roll(7, shown="7" if spared == "real dice" else None, secret=[3, 1])
    assert (scene.match.state.total, witnesses.truth(scene.tavern, scene.game)) == (7, ())
