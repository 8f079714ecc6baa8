import json

import pytest


def found(run, *args):
    result = run("simulate", *args, "--json")
    assert not result.stderr
    return json.loads(result.stdout)


@pytest.mark.parametrize(("rules", "seats"), [("crabjack", 1), ("kings-dice", 2)])
def test_the_same_seed_gives_the_same_result(run, db, rules, seats):
    first = found(run, rules, "--games", 2000)
    assert first["games"] == 2000 and len(first["mean"]) == len(first["stderr"]) == seats
    assert found(run, rules, "--games", "2,000", "--seed", first["seed"]) == first
    assert found(run, rules, "--games", 2000, "--seed", 1) != found(
        run, rules, "--games", 2000, "--seed", 2
    )
    assert not db.exists()


def test_styles_are_read_as_people_type_them(run):
    options = "--games", 500, "--seed", 3, "--styles"
    assert found(run, "King's Dice", *options, " Cardsharp , NAIVE,") == found(
        run, "kings-dice", *options, "perfect,naive"
    )


def test_a_crowded_table_is_not_called_perfect(run):
    text = run("simulate", "kings-dice", "--games", 1, "--styles", "perfect,naive,random").stdout
    assert "cardsharp" in text and "perfect" not in text
    assert text.count("unknown") == 3


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["kings-dice", "--games", 0], "from 1 to"),
        (["kings-dice", "--styles", "perfect"], "2 to 12 seats"),
        (["kings-dice", "--styles", "perfect,clever"], "not a style"),
        (["kings-dice", "--styles", ""], "not a style"),
        (["crabjack", "--seed", -1], "whole number"),
    ],
)
def test_bad_input_is_refused(run, args, message):
    assert message in run("simulate", *args, status=2).stderr


def test_games_that_hardly_end_are_refused(run, tmp_path):
    path = tmp_path / "endless.toml"
    path.write_text('game="kings-dice"\ndice_each=100\ndie="d100"\nkings_die="d2"\nexact_bonus=0')
    assert "max_rounds" in run("simulate", path, status=2).stderr
