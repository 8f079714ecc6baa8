import json
from itertools import pairwise
from statistics import fmean, stdev

import pytest

from taverndice.core.errors import TavernError
from taverndice.games.rules_files import read_rules
from taverndice.live.panels.closing import recap_panel
from taverndice.tavern.economy import cashing_out, recaps
from taverndice.tavern.economy.purses import Give, SetPurse
from taverndice.tavern.people import cast, places
from taverndice.tavern.play.downtime import downtime
from taverndice.tavern.play.downtime.downtime_story import story
from taverndice.tavern.play.evening.scene_changes import SetScene
from taverndice.tavern.play.tables import matches
from taverndice.tavern.tavern import NotYet


def days_off(**terms):
    usual = {"name": "Thorin", "rules": "crabjack", "brings": 10**6, "bet": 100, "days": 2}
    return downtime.Downtime(**usual | terms)


def spend(run, *options, rules="crabjack", status=0):
    result = run("downtime", "Thorin", rules, "--seed", 4, "--json", *options, status=status)
    return result.stderr if status else json.loads(result.stdout)


@pytest.mark.parametrize(
    ("rules", "games", "seats"), [("crabjack", 40, 2), ("kings-dice-short", 6, 4)]
)
def test_the_games_are_real_and_in_no_night(run, rules, games, seats):
    told = spend(run, "--brings", 900, "--bet", 6, "--days", 2, rules=rules)
    assert (told["games"], len(told["net"]), told["broke"]) == (games, seats, False)
    assert sum(told["net"].values()) == 0
    assert json.loads(run("recap", "--evening", "--json").stdout)["games"] == 0
    assert json.loads(run("recap", "--json").stdout)["net"] == {}
    run("check")


def test_it_stops_when_either_side_cannot_cover_the_bet(run, tmp_path):
    run("places", "add", "Rat", "--purse", 140)
    told = spend(run, "--brings", 20, "--bet", 10, "--days", 30)
    assert told["broke"] and told["games"] < 600 and told["net"]["Thorin"] < -1_000
    (generous := tmp_path / "generous.toml").write_text('game = "crabjack"\ntarget_pays = 4')
    told = spend(run, "--brings", 900, "--bet", 10, "--days", 30, "--at", "Rat", rules=generous)
    assert not told["broke"] and told["net"]["Rat"] < 0
    assert "Rat can no longer cover the bet" in told["story"][-1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--brings 9 --bet 10 --days 1", "cannot put up 10 gp"),
        ("--brings 90 --bet 10 --days 31", "1 to 30"),
        ("--brings 90 --bet 10 --days 1 --style sly", "not a style"),
    ],
)
def test_refusals_make_nobody(run, options, cause):
    assert cause in spend(run, *options.split(), status=2)
    assert "Thorin" not in run("purses").stdout


def test_the_story_is_taken_from_the_games(scene):
    told = story(scene.tavern, scene.do(days_off(days=3)))
    nets = [matches.match(scene.tavern, game).net[0] for game in range(1, 61)]
    worst = run = 0
    for net in nets:
        run = run - net if net < 0 else 0
        worst = max(worst, run)
    show, words = scene.tavern.coins.show, " ".join(told.sentences)
    assert f"best win is {show(max(nets))}" in words and f"costs {show(worst)}." in words
    assert words.endswith(f"After 3 days, Thorin leaves with {show(10**6 + sum(nets))}.")


def test_a_visit_that_begins_while_the_games_are_played_refuses_them_whole(scene):
    scene.do(cashing_out.CashOut(person=scene.ada))
    with pytest.raises(NotYet) as first_day, scene.tavern.together():
        scene.do(days_off(name="Ada"))
    assert first_day.value.progress == "Playing Ada’s downtime: day 1 of 2…"
    scene.do(SetPurse(person=scene.ada, amount=5))
    with pytest.raises(TavernError, match="Ada is on a visit"):
        scene.do(days_off(name="Ada"))
    assert scene.purse(scene.ada) == 5


def test_a_message_sent_twice_is_settled_once(scene):
    assert scene.do(days_off(), key="once") == scene.do(days_off(), key="once")


def test_a_places_own_regulars_play_before_the_ready_cast(scene):
    grum = scene.do(cast.AddNpc(name="Grum"))
    scene.kings_dice(sitters=[scene.ada, grum])
    scene.do(SetScene(place=1, rules="kings-dice", regulars=["Brother Tuns"]))
    scene.do(days_off(rules="kings-dice", days=1))
    rivals = matches.past_games(scene.tavern, 1)[0].names[1:]
    assert rivals == ["Brother Tuns", "Grum", "Silas Quill"]


@pytest.mark.parametrize(("share", "fair"), [("0%", True), ("100%", False)])
def test_a_crooked_place_is_crooked(scene, share, fair):
    scene.do(places.SetCrooked.read({"place": 1, "share": share}))
    purse = story(scene.tavern, scene.do(days_off(days=30, style="perfect"))).purse
    nets = [(after - before) / 100 for before, after in pairwise(purse)]
    assert (abs(fmean(nets) + 0.0233) < 3 * stdev(nets) / len(nets) ** 0.5) == fair


def test_a_saved_variant_is_played_at_its_own_place(scene):
    rat = scene.do(places.AddPlace(name="Rat"))
    rules = read_rules({"game": "crabjack", "name": "Rat Run"})
    scene.do(places.SaveVariant(place=rat, rules=rules))
    scene.do(days_off(rules="rat-run", days=1))
    assert matches.past_games(scene.tavern, 1)[0].table.place == rat


def test_the_story_on_the_page_keeps_a_gift_from_between_visits(scene):
    scene.do(cashing_out.CashOut(person=scene.ada))
    scene.do(Give(person=scene.ada, amount=500))
    recap = recaps.recap(scene.tavern, scene.do(days_off(name="Ada")))
    assert "Between visits: Ada +5 gp" in recap_panel(scene.tavern, recap)[0].copy
