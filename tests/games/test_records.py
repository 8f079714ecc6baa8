import json
import tracemalloc

import pytest
from support import cases

from taverndice import TavernError
from taverndice.core.files import parse_json
from taverndice.games.records import load_record, read_record

GAMES = cases("games")["games"] + cases("tricky")["games"]
CRABJACK = {"format": 1, "rules": "crabjack", "players": ["Ada", "Bram"], "stake": "10 gp"}
WIN = [{"seat": 0, "choose": "d8"}, {"seat": 0, "roll": [7]}]
DUEL = CRABJACK | {"rules": "kings-dice", "stake": 20}
ROUND = [
    {"seat": 0, "roll": [7]},
    {"seat": 1, "choose": 2},
    {"seat": 0, "choose": 1},
    {"seat": 1, "total": 8},
    {"seat": 0, "roll": [1]},
]


@pytest.mark.parametrize("case", GAMES, ids=lambda case: case["shows"])
def test_recorded_games_replay_to_their_net(case):
    assert list(read_record(case["record"]).net()) == case["net"]


@pytest.mark.parametrize("case", cases("illegal")["illegal"], ids=lambda case: case["why"])
def test_illegal_records_are_refused_at_their_move(case):
    with pytest.raises(TavernError, match=f"^move {case['move']}: "):
        read_record(case["record"]).net()


def test_endings():
    assert read_record(DUEL | {"moves": ROUND}).net() is None
    assert read_record(DUEL | {"moves": ROUND, "ended": "time"}).net() == (-100, 100)
    assert read_record(DUEL | {"moves": ROUND[:2], "ended": "Abandoned"}).net() == (0, 0)


def test_a_record_as_people_type_it():
    text = json.dumps(CRABJACK | {"moves": WIN}, indent=1).upper().replace("\n", "\r\n")
    curly = text.replace('"10 GP"', "“10,0 gold”").replace('"ADA"', "“D’Arcy”")
    curly = "```json\n" + curly.replace("7", "7, ") + "\n```"
    record = read_record(parse_json(curly))
    assert (record.players[0], record.net()) == ("D’Arcy", (500, -500))


@pytest.mark.parametrize("players", [["Ada", "Ada\u3164"], ["\u2800", "\u3164"]])
def test_a_game_between_names_that_look_alike_still_replays(players):
    record = read_record(CRABJACK | {"players": players, "moves": WIN})
    assert (record.players, record.net()) == (players, (500, -500))


@pytest.mark.parametrize("item", ["{},", "[],", "1.5,", "“a” ", '{"seat": [[]]},'])
def test_a_large_file_that_is_no_record_is_refused_before_it_is_parsed(item, tmp_path):
    text = '{"moves": [' + item * (2_000_000 // len(item))
    (tmp_path / "large.json").write_text(text, "utf-8")
    tracemalloc.start()
    with pytest.raises(TavernError, match="not a record"):
        load_record(tmp_path / "large.json")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 25_000_000  # reading sets aside room for the largest record


@pytest.mark.parametrize("layout", [{}, {"indent": 4}, {"separators": ",:", "sort_keys": True}])
def test_a_long_record_opens_in_any_layout(layout, tmp_path):
    text = json.dumps(DUEL | {"moves": ROUND * 3_000}, **layout)
    for spelt in (text, text.upper().replace('"SEAT"', "“Seat”")):
        (tmp_path / "long.json").write_text(spelt, "utf-8")
        assert len(load_record(tmp_path / "long.json").moves) == 15_000


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ('{"seat": 0, "choose": "d8", "choose": "d4"}', '"choose" is given twice'),
        ('{"seat": 0, "choose": "d8"}\n{"seat": 0, "roll": [7]}', "delimiter: line 2"),
        ('{"seat": 0, "choose": "d8"}, 7', "move 2: Expected keys"),
    ],
)
def test_a_slip_among_the_moves_of_a_file(moves, cause, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(CRABJACK)[:-1] + f', "moves": [{moves}]}}')
    with pytest.raises(TavernError, match=cause):
        load_record(tmp_path / "game.json").net()


def test_a_record_keeps_its_currency():
    coins = {"coins": "crown=12, bit=1", "stake": "1 crown"}
    written = read_record(CRABJACK | coins | {"moves": WIN}).text()
    assert read_record(parse_json(written)).net() == (6, -6)


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (DUEL | {"moves": ROUND[:2], "ended": "time"}, "only between rounds"),
        (CRABJACK | {"moves": WIN[:1], "ended": "time"}, "no rounds"),
        (CRABJACK | {"moves": WIN, "ended": "abandoned"}, "played to its end"),
        (CRABJACK | {"moves": WIN, "format": 2, "new": 1}, "upgrade"),
        (CRABJACK | {"moves": WIN, "stake": "5 cp"}, "4 cp or 6 cp"),
        (CRABJACK | {"moves": WIN, "players": ["Ada"]}, "seats 2, not 1"),
        (CRABJACK | {"moves": WIN, "players": ["Ada", "ADA"]}, "two seats"),
        (CRABJACK | {"moves": WIN, "frist": 0}, 'Did you mean "first"'),
        (CRABJACK | {"moves": WIN, "rules": "other.toml"}, "not a game"),
        (DUEL | {"moves": [], "first": 2}, "no seat 2"),
        (DUEL | {"moves": [{"seat": 0}]}, "move 1: A move has"),
        (DUEL | {"moves": [{"seat": 0, "roll": [True]}]}, "move 1: roll"),
        (DUEL | {"moves": [{"seat": 0, "roll": [3], "total": 4}]}, "move 1: The faces add"),
        (DUEL | {"moves": [ROUND[0], {"seat": 1, "choose": True}]}, "move 2"),
        (DUEL | {"moves": [ROUND[0], {"seat": 1, "choose": "d6"}]}, "move 2"),
        (DUEL | {"moves": [7]}, "move 1: Expected keys"),
        (CRABJACK, "moves: It is missing"),
        ([], "Expected keys"),
    ],
)
def test_bad_records_name_the_cause(record, cause):
    with pytest.raises(TavernError, match=cause):
        read_record(record).net()
