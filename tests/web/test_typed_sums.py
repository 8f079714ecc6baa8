"""Sums mean the same in the terminal, in a page's form and as JSON."""

import json

import pytest
from serving import Caller
from support import cases

SUMS = cases("typed-sums")
READ = [case for case in SUMS["amounts"] if "where" not in case]


def purse(run, name):
    return json.loads(run("purses", "--json").stdout)["purses"][name]


@pytest.mark.parametrize("case", READ, ids=lambda case: case["typed"])
def test_amounts_in_the_terminal(run, case):
    run("settings", "--coins", case.get("coins", "dnd"))
    run("purses", "set", "Ada", "0")
    if "refused" in case:
        assert "could mean" in run("purses", "set", "Ada", case["typed"], status=2).stderr
    else:
        run("purses", "set", "Ada", case["typed"])
    assert purse(run, "Ada") == case.get("cp", case.get("smallest", 0))


def test_a_plus_adds_and_never_replaces(run, server):
    run("purses", "set", "Ada", "+50")  # a newcomer brings it
    assert "To add that much, give it" in run("purses", "set", "Ada", "+200", status=2).stderr
    assert "may mean 200 gp more" in run("purses", "credit", "Ada", "+200", status=2).stderr
    script, page = Caller(server, server.secret), server.gm().watch("people")
    table = script.do("open", rules="crabjack")
    for verb, keys in {
        "set-purse": {"person": 2, "amount": "+200"},
        "seat": {"table": table, "name": "ada", "brings": " +200 gp"},
        "limits": {"place": 1, "max_bet": "+200"},
        "table-limits": {"table": table, "min_bet": "+200"},
    }.items():
        assert "may mean 200 gp more" in script.post(verb, **keys).json()["error"]
        assert "may mean 200 gp more" in page.ask(verb, **keys)
    assert "an integer" in script.post("give", person=2, amount=200.0).json()["error"]
    assert purse(run, "Ada") == 5_000
    script.do("give", person=2, amount="+200")
    script.do("seat", table=table, name="Bram", brings="+200")
    assert (purse(run, "Ada"), purse(run, "Bram")) == (25_000, 20_000)


def test_coin_rates_are_never_turned_round_or_swapped_under_a_purse(run):
    turned, swapped = (case["coins"] for case in SUMS["currencies"])
    assert "pp=10, gp=1" in run("settings", "--coins", turned, status=2).stderr
    run("purses", "set", "Ada", "12 gp 5 sp")
    assert "keeps its worth" in run("settings", "--coins", swapped, status=2).stderr
    assert "12 gp 5 sp" in run("purses").stdout


def test_shillings_and_shares_of_a_purse_in_forms_and_bets(server):
    script = Caller(server, server.secret)
    script.do("coins", coins="£=240, s=12, d=1")
    server.player("Bram", brings="£2/3/6")
    assert "£2 3 s 6 d" in server.gm().get("/gm/people").text
    ada = server.caller("Ada", brings="£10")
    for stake, left in (("£1 10/6", 2_400 - 366), ("50%", 1_200)):
        table = script.do("open", rules="crabjack", sitters=[ada.view()["me"]["id"]])
        assert "could mean" in ada.post("start", table=table, person=3, stake="£2/10").text
        game = ada.do("start", table=table, person=3, stake=stake)
        assert ada.view()["me"]["purse"] == left
        script.do("abandon", game=game)


def test_another_game_for_a_bet_in_words(run):
    answers = ["50", "d8", "7", "twelve gold", "d8", "7", "no"]
    played = run("play", "crabjack", "--player=Ada", "--stake=10", "--real-dice", answers=answers)
    assert "Ada bets 12 gp" in played.stdout
