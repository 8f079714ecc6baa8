import csv
import io
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import crabjack_rules, kings_dice_rules, random_game

from taverndice.analysis.luck import split
from taverndice.core.errors import TavernError
from taverndice.games.records import Record, write_move
from taverndice.games.rules_files import preset
from taverndice.live.books.recap import panels as recap_page
from taverndice.tavern import luck
from taverndice.tavern.economy import cashing_out, recaps
from taverndice.tavern.economy import recap_reports as reports
from taverndice.tavern.economy.purses import Give, GiveCredit, SetPurse, Take
from taverndice.tavern.people import cast, characters, players
from taverndice.tavern.play.dealing.start_and_end import Start


def nets(scene, number=None):
    return reports.data(recaps.recap(scene.tavern, number))["net"]


def test_cashing_out_counts_each_result_once(scene):
    scene.crabjack()
    scene.pick("d8")
    scene.bet(scene.bram, scene.cora, "odd")
    with pytest.raises(TavernError, match="Bram has coin on game 1"):
        scene.do(cashing_out.CashOut(person=scene.bram))
    scene.roll(7)
    scene.do(Give(person=scene.ada, amount=30))
    scene.do(SetPurse(person=scene.cora, amount=1))
    first = scene.do(cashing_out.CashOut(person=scene.ada), scene.ada)
    assert nets(scene, first) == {"Ada": 530}
    assert characters.person(scene.tavern, scene.ada).would_bring == 10_530
    assert nets(scene) == {"Bram": 100, "Cora": -100, "The house": -500}
    scene.do(cashing_out.CashOut())
    assert (nets(scene), nets(scene, first)) == ({}, {"Ada": 530})
    with pytest.raises(TavernError, match="settled already"):
        scene.do(cashing_out.CashOut())


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-2", "@SUM(A1)", "＝1", '=a,"b"', "x;=1"])
def test_a_name_never_becomes_a_formula(scene, name):
    scene.do(Give(person=scene.do(players.AddPlayer(name=name, brings=0)), amount=5))
    text = reports.spreadsheet(recaps.recap(scene.tavern), scene.tavern.coins)
    for delimiter in ",;":
        cells = list(csv.reader(io.StringIO(text), delimiter=delimiter))[1]
        assert not any(cell.startswith(tuple("=+-@＝")) for cell in cells)


def test_the_tally_counts_virtual_dice_only(scene):
    scene.kings_dice()
    scene.roll(9)
    scene.pick(3, 10)
    scene.roll(2, 2, 6)
    scene.roll(shown="60")
    assert luck.tally(scene.tavern, recaps.recap(scene.tavern)) == {6: {2: 2, 6: 1}, 20: {9: 1}}


def played(rules, seed, rounds=None):
    record = Record(rules, ["Ada", "Bram"], rules.stake_step * 3, seed % 2, [])
    moves, ended = [], None
    for _, move, after in random_game(record.start(), Random(seed)):
        moves.append(write_move(move))
        if after.between_rounds and after.round == rounds:
            ended = "time"
            break
    return Record(rules, record.players, record.stake, record.first, moves, ended)


@settings(max_examples=25)
@given(crabjack_rules(), st.integers(0, 10**6))
def test_luck_choice_and_edge_add_up_exactly_in_crabjack(rules, seed):
    record = played(rules, seed)
    player, house = split(record)
    assert (sum(player.parts), sum(house.parts)) == record.net()
    assert player.own <= 0 == player.rivals


@settings(max_examples=20)
@given(
    kings_dice_rules() | st.just(preset("kings-dice-short")),
    st.integers(0, 10**6),
    st.sampled_from([None, 2]),
)
def test_luck_choice_and_edge_add_up_in_duels(rules, seed, rounds):
    record = played(rules, seed, rounds)
    close = 1e-4 * rules.die_worth(record.stake)
    for parts, net in zip(split(record), record.net(), strict=True):
        assert sum(parts.parts) == pytest.approx(net, abs=close)
        assert parts.own <= close and parts.rivals >= -close


def test_an_npcs_debt_is_written_down_once(scene):
    pauper = scene.do(cast.AddNpc(name="Pauper", purse=0))
    scene.do(GiveCredit(person=pauper, amount=500))
    scene.do(Take(person=pauper, amount=300))
    assert reports.data(recaps.recap(scene.tavern, scene.do(cashing_out.CashOut())))["owes"] == {
        "Pauper": 300
    }
    assert nets(scene) == {}


def test_the_evening_counts_those_who_left_early(scene):
    for _ in range(2):
        scene.do(SetPurse(person=scene.ada, amount=1_000))
        scene.crabjack()
        scene.pick("d8")
        scene.roll(7)
        scene.do(cashing_out.CashOut(person=scene.ada))
    evening = reports.data(recaps.evening(scene.tavern))
    assert (evening["games"], evening["net"]) == (2, {"Ada": 1_000, "The house": -1_000})


def test_everyone_who_shares_the_biggest_win_is_named(scene):
    scene.crabjack()
    for who in (scene.ada, scene.ada, scene.cora):
        scene.game = scene.game or scene.do(Start(table=scene.table, person=who))
        scene.pick("d8")
        scene.roll(7)
        scene.game = None
    told = reports.text(recaps.recap(scene.tavern), scene.tavern.coins)
    assert told[-1] == "Biggest win: Ada and Cora, 5 gp each."


def test_every_recap_is_reached_from_the_game_masters_page(scene):
    for _ in range(45):
        scene.do(Give(person=scene.ada, amount=1))
        scene.do(cashing_out.CashOut(person=scene.ada))
    reached, asked = [], {}
    while asked is not None:
        (listed,) = (panel for panel in recap_page(scene.tavern, asked) if panel.key == "earlier")
        reached += [int(row.link.partition("=")[2]) for row in listed.rows]
        asked = next(({"before": int(link.path.partition("=")[2])} for link in listed.links), None)
    assert reached == list(range(45, 0, -1))
