import pytest

from taverndice.core.errors import TavernError
from taverndice.tavern.economy import cashing_out, requests
from taverndice.tavern.people import access, characters
from taverndice.tavern.play.tables import seating


def character(scene, token):
    return (access.device(scene.tavern, token) or (None, None))[1]


def nod(scene, allow=True):
    (knock,) = requests.waiting(scene.tavern)
    scene.do(requests.Answer(knock=knock.id, allow=allow))


def test_a_new_name_walks_in_until_play_has_begun(scene):
    scene.do(requests.Join(token="early", name="Dov", brings=500))
    assert scene.purse(character(scene, "early")) == 500
    scene.crabjack()
    scene.do(requests.Join(token="late", name="Eve", brings=700))
    assert character(scene, "late") is None
    nod(scene)
    assert scene.purse(character(scene, "late")) == 700


@pytest.mark.parametrize("allow", [True, False])
def test_taking_an_existing_character_needs_a_nod(scene, allow):
    scene.do(requests.Join(token="new phone", name=" ADA ", brings=4_000))
    assert (character(scene, "new phone"), scene.purse(scene.ada)) == (None, 10_000)
    nod(scene, allow)
    expected = (scene.ada if allow else None, 10_000)
    assert (character(scene, "new phone"), scene.purse(scene.ada)) == expected


def test_more_coin_needs_a_nod_once_play_has_begun(scene):
    scene.do(requests.Join(token="phone", name="Dov", brings=500))
    dov = character(scene, "phone")
    scene.do(cashing_out.CashOut(person=dov), dov)
    scene.do(requests.AskToBring(person=dov, amount=300), dov)
    scene.crabjack()
    scene.do(requests.AskToBring(person=dov, amount=50), dov)
    assert scene.purse(dov) == 300
    nod(scene)
    assert scene.purse(dov) == 350


def test_nobody_joins_as_the_house(scene):
    with pytest.raises(TavernError, match="a place, not a player"):
        scene.do(requests.Join(token="phone", name="the house", brings=0))


def test_someone_removed_in_mid_game_is_played_for(scene):
    scene.do(requests.Join(token="phone", name="Ada", brings=10_000))
    nod(scene)
    scene.crabjack()
    scene.do(seating.Remove(person=scene.ada))
    assert access.device(scene.tavern, "phone") is None
    assert scene.match.style(0)
    assert not characters.person(scene.tavern, scene.ada).retired


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" Rat.Example.com/ ", "https://rat.example.com"),
        ("http://a.test:80", "http://a.test"),
        ("", ""),
    ],
)
def test_a_public_address_is_read_as_pasted(scene, typed, url):
    scene.do(access.SetPublicUrl(url=typed))
    assert scene.tavern.setting("public_url") == url


@pytest.mark.parametrize("typed", ["javascript:alert(1)", "https://a.test/path", "a b", "tavern"])
def test_other_addresses_are_refused(scene, typed):
    with pytest.raises(TavernError, match="not an address"):
        scene.do(access.SetPublicUrl(url=typed))
