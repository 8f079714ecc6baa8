"""Being caught: what a witness is shown, and for how long they are heard."""

import pytest

from taverndice.core.errors import TavernError
from taverndice.live.viewers import GAME_MASTER, Viewer
from taverndice.tavern.economy.cashing_out import CashOut
from taverndice.tavern.people import cast, places
from taverndice.tavern.people.names import Rename
from taverndice.tavern.people.traits import SetTraits
from taverndice.tavern.play.cheating.accusing import Accuse
from taverndice.tavern.play.dealing.start_and_end import CloseTable, Start

SEEN, UNSEEN = 2, 20  # faces of the check's die


def cards(scene, viewer):
    return [panel for panel in scene.view(viewer).slot("secret") if panel.key.startswith("seen")]


def ruling(scene):
    secrets = scene.view(GAME_MASTER).slot("secret")
    return next(panel for panel in secrets if panel.key.startswith("ruling"))


def crooked_den(scene, **terms):
    """Tricks are not allowed, so nothing tells of it."""
    scene.do(places.SetCrooked.read({"place": 1, "share": "100%"}))
    scene.crabjack(**terms)


def be_cheated(scene, check=SEEN):
    scene.pick("d12")
    scene.roll(7, secret=[12, check])


def cheat_and_win(scene, check=SEEN):
    scene.crabjack()
    scene.allow_tricks()
    scene.ready()
    scene.pick("d8")
    scene.roll(3, secret=[7, check])


def test_a_card_says_who_did_what_to_whom_and_a_forfeit_pays_them(scene):
    crooked_den(scene, house="Old Maud")
    scene.do(SetTraits(person=cast.npc(scene.tavern, "Old Maud"), sleight=0))
    be_cheated(scene)
    scene.game = scene.do(Start(table=scene.table, person=scene.bram))
    be_cheated(scene)
    own, other = cards(scene, Viewer(scene.ada))
    assert own.title == "You saw Old Maud switch your dice"
    assert other.title == "You saw Old Maud switch Bram’s dice"
    assert own.text == (
        "In Ada’s last game: Ada −10 gp and Old Maud +10 gp. "
        "A forfeit would make it Ada +10 gp and Old Maud −10 gp.",
    )
    scene.press(Viewer(scene.ada), "Accuse Old Maud")
    scene.press(GAME_MASTER, "Forfeit")
    assert (scene.purse(scene.ada), scene.purse(scene.bram)) == (11_000, 9_000)


def test_a_cheat_does_not_escape_by_betting_again_and_that_ruling_is_final(scene):
    cheat_and_win(scene)
    later = scene.do(Start(table=scene.table, person=scene.ada), scene.ada)
    scene.press(Viewer(scene.bram), "Keep it to myself")
    assert not cards(scene, Viewer(scene.bram))
    scene.press(Viewer(scene.bram), "Accuse Ada")
    scene.do(Rename(person=scene.ada, name="Adela"))
    assert ruling(scene).title == "Rule on Adela, in Adela’s earlier game"
    assert ruling(scene).text[0].startswith("Ada switches the dice: 3 becomes 7.")
    assert scene.view(Viewer(scene.ada)).table.game[:1] == (later,)
    scene.press(Viewer(scene.ada), "d4")
    scene.press(GAME_MASTER, "Forfeit")
    assert scene.purse(scene.ada) == 8_000  # with 10 gp on the new game
    with pytest.raises(TavernError, match="that ruling is final"):
        scene.undo()


def test_only_a_witness_is_heard_where_tricks_are_not_allowed(scene):
    scene.do(SetTraits(person=scene.bram, notice=0))
    crooked_den(scene)
    be_cheated(scene)
    charges = [Accuse(person=who, game=scene.game, seat=1) for who in (scene.ada, scene.bram)]
    assert not scene.tavern.refusal(charges[0], scene.ada)
    assert "only at a table that allows tricks" in scene.tavern.refusal(charges[1], scene.bram)


@pytest.mark.parametrize("ending", ["a player cashes out", "the table closes"])
def test_a_card_goes_once_it_can_achieve_nothing(scene, ending):
    crooked_den(scene)
    be_cheated(scene)
    assert cards(scene, Viewer(scene.bram))
    scene.do(CashOut(person=scene.ada) if "cashes" in ending else CloseTable(table=scene.table))
    assert not (cards(scene, Viewer(scene.bram)) or cards(scene, GAME_MASTER))
    assert "too late" in scene.tavern.refusal(Accuse(person=scene.bram, game=scene.game, seat=1))


def test_a_cheat_who_has_lost_the_stake_anyway_leaves_no_card(scene):
    scene.crabjack()
    scene.allow_tricks()
    scene.ready()
    scene.pick("d12")
    scene.roll(12, secret=[12, SEEN])
    assert not cards(scene, Viewer(scene.bram))
    assert scene.heard(Viewer(scene.bram))


def test_a_ruling_is_short_however_often_the_house_has_cheated(scene):
    scene.do(places.SetCrooked.read({"place": 1, "share": "100%"}))
    scene.kings_dice()
    for _ in range(3):
        scene.roll(3)
        scene.pick(1, 1)
        scene.roll(4, seat=0, secret=[4, SEEN])
        scene.roll(6, seat=1, secret=[6, SEEN])
    scene.press(Viewer(scene.ada), "Accuse The house")
    truth, no_forfeit = ruling(scene).text
    assert truth.startswith("The house has cheated 6 times. The latest: The house switches Bram")
    assert "no stake in this game to forfeit" in no_forfeit


def test_the_game_masters_form_offers_nobody_their_own_name(scene):
    cheat_and_win(scene, UNSEEN)
    (forms,) = [panel for panel in scene.view(GAME_MASTER).slot("secret") if panel.key == "accuse"]
    offered = {form.label: [name for _, name in form.inputs[0].choices] for form in forms.actions}
    assert offered == {
        "Accuse Ada": ["The house", "Bram", "Cora"],
        "Accuse The house": ["Ada", "Bram", "Cora"],
    }
