"""One evening at the terminal that uses everything the game master has."""

import json


def test_a_whole_evening(run, tmp_path):
    def said(*args, **how):
        return " ".join(run(*args, **how).stdout.split())

    def purses():
        return json.loads(run("purses", "--json").stdout)["purses"]

    rules = tmp_path / "rat.toml"
    rules.write_text('name = "Rat’s Luck"\ngame = "crabjack"\njackpot_pays = 12\n', "utf-8")
    run("places", "add", "The Drowned Rat", "--purse", "200")
    run("places", "limits", "the drowned rat", "--max", "15 gp")
    run("places", "save", "The Drowned Rat", rules)
    run("npcs", "add", "Grum", "--style", "sailor", "--won", "Mine!", "--lost", "Bah!")
    for name, purse in [("Ada", "100"), ("Bram", "30"), ("Cora", "50")]:
        run("purses", "set", name, purse)
    assert "up to 15 gp" in said("places")
    assert "Grum sailor 1,000 gp" in said("npcs")

    # A side bet on real dice, a slip undone after the payout, and the same roll typed again.
    at_the_rat = ["play", "rat's luck", "--at", "The Drowned Rat", "--player", "Ada", "--stake", 10]
    bet = ["bet", "1", "Bram", "rolls over N", "4", "2 gp", "", "bet Cora", "1"]
    answers = ["hint", "d8", *bet, "", "7", "undo", "1", "undo round", "d8", "7", "no"]
    scene = said(*at_the_rat, "--real-dice", "--side-bets", answers=answers)
    assert "Hint: d8" in scene
    assert "Side bet: Bram wins 2 gp from Cora." in scene
    assert "Bram's side bet is refunded" in scene
    assert [purses()[name] for name in ("Ada", "Bram", "The Drowned Rat")] == [
        10_500,
        3_000,
        19_500,
    ]

    # Turns as the house, on credit, interrupted and resumed.
    turns = ["play", "--player", "Ada", "--player", "Bram", "--turns", 1, "--stake", 2]
    assert "Bram has 30 gp and cannot cover" in run(*turns, status=2).stderr
    run("purses", "credit", "Bram", "60")
    ones = ["d12", "2", "d10", "1", "d8", "1", "d6", "1", "1"]
    assert "Ada 1 0 +78 gp Bram 0 1 −78 gp" in said(*turns, "--real-dice", answers=ones)
    assert "Bram 1 1 −77 gp" in said("play", answers=["yes", "", "d8", "7"])

    # King's Dice: a seat handed over and back, the last round called, the rest played out.
    run("settings", "--no-hints")
    table = ["--player", "Ada", "--player", "Cora", "--npc", "Grum", "--first", "Grum"]
    words = ["hint", "away Cora", "back Cora", "fast", "last", "finish", "join Old Maud", "no"]
    scene = said("play", "kings-dice", *table, "--stake", "1 sp a die", "--seed", 3, answers=words)
    for text in (
        "turned hints off",
        "An NPC plays for Cora",
        "Round 1 is the last",
        "Time is called",
    ):
        assert text in scene
    assert "Mine!" in scene or "Bah!" in scene

    recap = json.loads(run("recap", "--json", "--luck", "--dice").stdout)
    assert (recap["games"], sum(recap["net"].values())) == (4, 0)
    assert recap["owes"] == {"Bram": 4_700}
    assert recap["biggest_win"] == {"amount": 7_800}
    assert set(recap["dice"]) == {"6", "20"}
    assert "Luck" in said("recap", "--luck", "--dice")
    assert "Bram,2,-3000,0,0,4700" in run("recap", "--csv").stdout
    assert "Bram −30 gp, and owes The house 47 gp" in said("cash-out", "Bram")
    assert "Left earlier: Bram −30 gp, and owes The house 47 gp (already told)" in said("cash-out")
    assert json.loads(run("recap", "--json").stdout)["net"] == {}
    assert "Bram −30 gp" in said("recap", 1)
    assert "Bram" in said("recap", "--list")

    assert "Rat’s Luck: Ada +5 gp" in said("games")
    run("games", "export", 1, "-o", tmp_path / "first.json")
    assert json.loads(run("replay", tmp_path / "first.json", "--json").stdout)["net"] == [500, -500]
    run("check")


def test_a_ready_place_can_be_named_before_it_has_been_used(run, tmp_path):
    def known():
        return json.loads(run("purses", "--json").stdout)["purses"]

    eel, rest, heron = "The Tarred Eel", "The Carter's Rest", "The Gilded Heron"
    run("purses", "set", "Ada", 50)
    before = known()
    run("places", "print", heron, "-o", tmp_path / "den.pdf")
    run("play", "crabjack", "--at", eel, "--npc", "Grum", "--stake", 900, status=2)
    run("purses", "lend", "Ada", 9_000_000, "--from", eel, status=2)
    assert known() == before
    run("purses", "lend", "Ada", 10, "--from", heron)
    assert f"against {eel}" in run("play", "crabjack", "--at", eel, "--npc", "Grum").stdout
    run("downtime", "Dov", "kings-dice", "--brings", 90, "--bet", 2, "--days", 1, "--at", rest)
    assert known().keys() >= {eel, rest, heron}
    run("check")


def test_a_sum_to_repay_with_a_plus_has_two_readings(run):
    run("purses", "set", "Ada", 50)
    refused = run("purses", "lend", "Ada", 10, "--from", "The house", "--repay", "+12", status=2)
    assert "may mean 12 gp more" in refused.stderr


def test_a_rules_file_whose_limits_no_bet_fits_is_refused(run, tmp_path):
    (file := tmp_path / "tiny.toml").write_text('game = "crabjack"\nmax_bet = "1 cp"')
    for command in (["rules"], ["places", "save", "The house"]):
        assert "Widen them" in " ".join(run(*command, file, status=2).stderr.split())


def test_new_coins_are_shown_by_an_example(run):
    assert (
        "1 bit = 10 mark = 100 sun" in run("settings", "--coins", "sun=1, mark=10, bit=100").stdout
    )
