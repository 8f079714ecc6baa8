from fractions import Fraction
from functools import cache
from math import prod
from operator import add, le
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import cases, crabjack_rules

from taverndice.core.text import share
from taverndice.games.crabjack import tuning, tuning_report
from taverndice.games.crabjack.solver import Solution
from taverndice.games.rules_files import read_rules


def paying(rules, target, jackpot, first_one):
    pays = {"target_pays": target, "jackpot_pays": jackpot, "first_one": first_one}
    return rules.model_copy(update=pays)


def payouts(rules):
    return rules.target_pays, rules.jackpot_pays, rules.first_one


def ways_to_play(rules):
    """Chances of (target, jackpot, first 1) for every way to play that no other beats in all."""

    @cache
    def ways(hand, total):
        if end := rules.decide(total, len(hand)):
            return {tuple(prod(hand) * (end == key) for key in ("target", "jackpot", "first_one"))}
        found = set()
        for at, die in enumerate(hand):
            sums = {(0, 0, 0)}
            for face in range(1, die + 1):
                after = ways(hand[:at] + hand[at + 1 :], total + face)
                sums = unbeaten({tuple(map(add, a, b)) for a in sums for b in after})
            found |= sums
        return unbeaten(found)

    def unbeaten(found):
        return {a for a in found if not any(a != b and all(map(le, a, b)) for b in found)}

    return np.array(list(ways(rules.dice, 0)))


def brute_force(rules, edge):
    """Every table on the grid that could matter, best first, found without the solver."""
    unit, rolls = 600, prod(rules.dice)
    own = [None if pays is None else int(pays * unit) for pays in payouts(rules)]
    wanted, point = int((1 - edge) * unit * rolls), unit * rolls // 100
    jackpots = np.unique(
        [own[1], *range(0, 3000, 60), *range(3000, 6000, 300), *range(6000, 9000 + wanted, 600)]
    )
    targets, ranked = np.unique([own[0], *range(660, 3001, 60)])[:, None], []
    ways = [ways_to_play(paying(rules, 0, 0, one)) for one in (None, 0)]
    for one in {own[2], None, 0, 300, 600}:
        chances = ways[one is not None]
        # A row for each target, and a column for each jackpot.
        back = np.zeros((len(targets), len(jackpots)), int)
        for hit, jackpot, first in chances:
            np.maximum(back, hit * targets + jackpot * jackpots + first * (one or 0), out=back)
        off = abs(back - wanted)
        changes = (jackpots != own[1]) + 1 * (targets != own[0]) + int(one != own[2])
        far = 2 * off > point
        keys = far, np.where(far, off, changes), np.where(far, changes, off)
        best = np.lexsort((*keys[::-1], jackpots < targets))[:, 0]
        for cell in enumerate(best):
            target, jackpot = targets[cell[0], 0], jackpots[cell[1]]
            rank = (*(key[cell] for key in keys), target, jackpot, -1 if one is None else one)
            ranked.append((rank, off[cell], (target, jackpot, one), back[cell]))
    tables = {}
    for _, off, table, back in sorted(ranked):
        if not tables or off <= point:
            pays = tuple(None if one is None else Fraction(int(one), unit) for one in table)
            tables.setdefault(Fraction(int(back), unit * rolls), pays)
    return list(tables.items())[: tuning.MAX_TABLES]


def test_the_offers_for_200_random_variants_are_those_of_brute_force_in_its_order():
    rng, close = Random(13), 0
    for _ in range(200):
        limit = rng.randint(2, 14)
        keys = {
            "game": "crabjack",
            "dice": rng.choices([2, 4, 6, 8], k=rng.choice([1, 2, 3, 3, 3])),
            "limit": limit,
            "targets": rng.choices(range(1, limit + 1), k=rng.randint(0, 2)),
            "target_pays": rng.choice([0, 1, "4/3", 1.5, 1.5, 2, 6]),
            "jackpot_pays": rng.choice([0, 2, "2.25", 15]),
            "first_one": rng.choice(["continue", "continue", 0, "1/4", 1]),
        }
        rules, edge = read_rules(keys), Fraction(rng.choice([-20, -5, 0, 2, 5, 5, 20]), 100)
        found = tuning.nearest(rules, edge)
        assert [(one.expected_return, payouts(one.rules)) for one in found] == brute_force(
            rules, edge
        )
        close += abs(found[0].edge - edge) <= tuning.CLOSE
    assert 80 < close < 200  # both kinds of answer were met


@settings(max_examples=20)
@given(crabjack_rules(), st.integers(-300, 120))
def test_every_offer_has_the_return_that_it_claims(rules, points):
    edge = Fraction(points, 100)
    for table in tuning.nearest(rules, edge):
        assert Solution(table.rules).expected_return == table.expected_return


@pytest.mark.parametrize("case", cases("tuning")["tuning"])
def test_variants_whose_jackpot_alone_falls_short_get_a_close_table(case):
    rules, edge = read_rules(case["rules"]), tuning.parse_edge(case["edge"])
    known = read_rules(case["rules"] | case["one_near_table"])
    assert Solution(known).expected_return == Fraction(case["its_return"])
    assert abs(tuning.nearest(rules, edge)[0].edge - edge) <= tuning.CLOSE


def test_a_jackpot_of_millions_is_found():
    rules = read_rules({"game": "crabjack", "dice": "8d12", "limit": 8, "targets": []})
    [best, *_] = tuning.nearest(rules, Fraction(1, 20))
    assert best.rules.jackpot_pays == round(12**8 * Fraction(19, 20))


def test_where_no_table_is_near_the_rule_that_it_names_does_help():
    keys, edge = {"game": "crabjack", "dice": "3d6", "limit": 2, "targets": []}, Fraction(1, 20)
    said = tuning_report.report(read_rules(keys), edge).sections[0].warning
    assert said.startswith("No payouts come within a point of 5%. If you raise the limit to 3,")
    assert share(tuning.nearest(read_rules(keys | {"limit": 3}), edge)[0].edge) in said
    easy = read_rules({"game": "crabjack", "dice": "2d100", "limit": 200})
    assert "Players win too often" in tuning_report.report(easy, edge).sections[0].warning
