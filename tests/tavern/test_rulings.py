import pytest

from taverndice.core.errors import TavernError
from taverndice.core.tricks import ruled_nets
from taverndice.live.viewers import GAME_MASTER, WATCHER, Viewer
from taverndice.tavern import audit, ledger, luck
from taverndice.tavern.economy import cashing_out, recaps
from taverndice.tavern.economy.purses import Take
from taverndice.tavern.people import cast, places
from taverndice.tavern.people.characters import THE_HOUSE
from taverndice.tavern.play.cheating.accusing import Accuse
from taverndice.tavern.play.dealing import npc_play
from taverndice.tavern.play.dealing.correcting import Correct
from taverndice.tavern.play.dealing.rulings import Rule
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.evening.closing_up import CloseUp
from taverndice.tavern.play.tables import matches
from taverndice.tavern.tavern import Forbidden


def play(scene, face):
    """A 7 wins 5 gp, and a 3 leaves the game open."""
    scene.crabjack()
    scene.allow_tricks()
    scene.pick("d8")
    scene.bet(scene.bram, scene.cora, "odd")
    scene.roll(face)


def accuse(scene, person=None, seat=0):
    person = person or scene.bram
    scene.do(Accuse(person=person, game=scene.game, seat=seat), person)


def rule(scene, ruling):
    scene.do(Rule(game=scene.game, ruling=ruling))


def nets(scene):
    return {line.person.name: line.won for line in recaps.recap(scene.tavern).totals if line.games}


@pytest.mark.parametrize("face", [3, 7])
@pytest.mark.parametrize(
    ("ruling", "seat", "net"), [("forfeit", 0, -1_000), ("forfeit", 1, 1_000), ("void", 0, 0)]
)
def test_a_ruling_pays_and_the_record_stays_as_played(scene, face, ruling, seat, net):
    play(scene, face)
    accuse(scene, seat=seat)
    rule(scene, ruling)
    assert (scene.purse(scene.ada), ledger.held(scene.tavern)) == (10_000 + net, 0)
    assert scene.purse(scene.bram) == 10_100  # a settled side bet stands
    assert scene.view(WATCHER).table.game.net == (net, -net)
    assert nets(scene) == ({"Ada": net, "The house": -net} if net else {})
    record = matches.record(scene.tavern, scene.match)
    assert (record.ended, len(record.moves)) == (None if face == 7 else "abandoned", 2)
    assert luck.luck(scene.tavern, recaps.recap(scene.tavern)) == {}
    with pytest.raises(TavernError, match="nothing left to rule on"):
        accuse(scene, scene.cora)


def test_a_forfeit_is_shared_with_odd_coins_in_seat_order():
    assert ruled_nets("forfeit", 1, 11, (11,) * 4) == (4, -11, 4, 3)
    assert ruled_nets("forfeit", 1, 10, (10, 5)) == (5, -5)


def test_the_game_waits_and_goes_on_once_it_is_dismissed(scene):
    scene.kings_dice(sitters=[scene.ada, cast.npc(scene.tavern, "Old Maud")])
    scene.allow_tricks()
    scene.roll(8)
    accuse(scene, scene.ada, seat=1)
    assert npc_play.chores(scene.tavern, scene.table, "web") == ()
    (notice,) = scene.view(WATCHER).slot("notice")
    assert notice.title == "Ada accuses Old Maud of cheating!"
    for refused in (scene.undo, lambda: scene.roll(seat=1), lambda: accuse(scene)):
        with pytest.raises(TavernError, match="ruling"):
            refused()
    with pytest.raises(Forbidden):
        scene.do(Rule(game=scene.game, ruling="forfeit"), scene.ada)
    scene.press(GAME_MASTER, "Dismiss")
    assert npc_play.chores(scene.tavern, scene.table, "web")
    with pytest.raises(TavernError, match="accused once"):
        accuse(scene, scene.ada, seat=1)
    accuse(scene)


def test_a_witness_accuses_in_one_tap_or_keeps_quiet_and_the_truth_is_shown(scene):
    scene.crabjack()
    scene.allow_tricks()
    scene.ready()
    scene.pick("d8")
    scene.roll(3, secret=[7, 4])
    scene.press(Viewer(scene.cora), "Keep it to myself")
    assert not any("You saw" in panel.title for panel in scene.view(Viewer(scene.cora)).panels)
    scene.press(Viewer(scene.bram), "Accuse Ada")
    (ruling,) = (
        panel for panel in scene.view(GAME_MASTER).panels if panel.key.startswith("ruling")
    )
    assert ruling.slot == "secret"
    assert ruling.text == (
        "Ada switches the dice: 3 becomes 7. Check 4 (a natural 4), "
        "seen by The house, Bram and Cora.",
    )


def test_only_a_players_latest_game_can_be_spoken_of(scene):
    play(scene, 7)
    with pytest.raises(TavernError, match="themselves"):
        accuse(scene, scene.ada)
    scene.do(Start(table=scene.table, person=scene.ada))
    with pytest.raises(TavernError, match="too late"):
        accuse(scene)


@pytest.mark.parametrize("how", ["would have to hand back 15 gp", "has cashed out"])
def test_a_ruling_on_coin_that_is_gone_says_so_and_changes_nothing(scene, how):
    play(scene, 7)
    accuse(scene)
    spend = Take(person=scene.ada, amount=10_000)
    scene.do(cashing_out.CashOut(person=scene.ada) if "cashed" in how else spend)
    with pytest.raises(TavernError, match=how):
        rule(scene, "forfeit")
    assert any(
        how in text for panel in scene.view(GAME_MASTER).slot("secret") for text in panel.text
    )
    rule(scene, "dismiss")
    assert scene.match.net == (500, -500)


@pytest.mark.parametrize("face", [3, 7])
@pytest.mark.parametrize("ruling", ["forfeit", "void"])
def test_undo_takes_back_a_ruling_and_the_accusation_waits_again(scene, face, ruling):
    play(scene, face)
    accuse(scene)
    before = scene.purse(scene.ada), nets(scene), scene.match.state
    rule(scene, ruling)
    scene.undo()
    assert (scene.purse(scene.ada), nets(scene), scene.match.state) == before
    assert scene.match.accused
    assert audit.faults(scene.tavern) == []
    rule(scene, "forfeit")
    assert scene.purse(scene.ada) == 9_000


def test_a_roll_is_not_corrected_past_an_accusation(scene):
    scene.crabjack()
    scene.allow_tricks()
    scene.pick("d8")
    scene.roll(shown="7")
    accuse(scene)
    with pytest.raises(TavernError, match="ruling"):
        scene.do(Correct(game=scene.game, seat=0, shown="3"))
    rule(scene, "void")
    with pytest.raises(TavernError, match="called off"):
        scene.do(Correct(game=scene.game, seat=0, shown="3"))


def test_a_crooked_place_with_no_seat_can_be_accused(scene):
    scene.do(places.SetCrooked(place=THE_HOUSE, share="100%"))
    scene.kings_dice()
    scene.allow_tricks()
    scene.roll(8)
    scene.pick(1, 1)
    scene.roll(6, secret=[1, 5])
    scene.press(Viewer(scene.ada), "Accuse The house")
    with pytest.raises(TavernError, match="no stake in this game"):
        rule(scene, "forfeit")
    rule(scene, "void")
    assert scene.purse(scene.ada) == 10_000


@pytest.mark.parametrize("face", [3, 7])
@pytest.mark.parametrize("way", ["play", "time", "return"])
def test_closing_up_drops_an_accusation(scene, face, way):
    play(scene, face)
    accuse(scene)
    scene.do(CloseUp(games=way))
    assert not scene.match.accused
    assert (scene.match.ended == "abandoned") == (face == 3 and way == "return")


def test_check_finds_a_ruling_that_was_not_what_was_paid(scene):
    play(scene, 7)
    accuse(scene)
    rule(scene, "forfeit")
    scene.tavern.db.rows("UPDATE accusations SET ruling = 'void'")
    assert "Game 1: the coin that it took and paid does not match its record." in audit.faults(
        scene.tavern
    )
    scene.tavern.db.rows("UPDATE accusations SET ruling = 'forfeit'")


def test_nobody_walks_off_with_coin_that_is_in_dispute(scene):
    play(scene, 7)
    accuse(scene)
    leave = cashing_out.CashOut(person=scene.ada)
    assert "in dispute" in scene.tavern.refusal(leave, scene.ada)
    assert not scene.tavern.refusal(Start(table=scene.table, person=scene.ada), scene.ada)
    scene.do(Start(table=scene.table, person=scene.bram), scene.bram)
    rule(scene, "dismiss")
    scene.do(leave, scene.ada)
