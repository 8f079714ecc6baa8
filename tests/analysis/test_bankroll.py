from collections import Counter
from fractions import Fraction
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import crabjack_rules

from taverndice.analysis import bankroll
from taverndice.core.errors import TavernError
from taverndice.core.styles import STYLES
from taverndice.games.crabjack import GAME
from taverndice.games.crabjack.solver import solve
from taverndice.games.crabjack.strategy import outcomes
from taverndice.games.rules_files import preset, read_rules

ONE_PERCENT = Fraction(1, 100)


def results(rules, bet, games, plays_on, style="perfect"):
    """The exact chance of each net result for the player."""
    nets = {0: Fraction(1)}
    for _ in range(games):
        before, nets = nets, Counter()
        for net, chance in before.items():
            for end, then in outcomes(rules, style).items():
                nets[net + rules.profit(end, bet) * plays_on(net)] += chance * then
    return nets


def refusal_chance(rules, bet, games, purse):
    def covered(net):
        return purse - net >= rules.holds(bet)[1]

    return sum(p for net, p in results(rules, bet, games - 1, covered).items() if not covered(net))


@given(crabjack_rules(3), st.integers(1, 7), st.sampled_from([0, 1, 10, 25, 50, 99]))
def test_the_safety_net_is_the_smallest_purse_within_the_risk(rules, games, points):
    bet, risk = 3 * rules.stake_step, Fraction(points, 100)
    net = bankroll.safety_net(rules, bet, games, risk)
    exact = refusal_chance(rules, bet, games, net.bankroll)
    assert exact <= risk < refusal_chance(rules, bet, games, net.bankroll - 1)
    assert net.risk == pytest.approx(float(exact))


@given(crabjack_rules(3), st.integers(1, 6), st.integers(0, 90), st.sampled_from(list(STYLES)))
def test_the_players_evening_against_every_run_of_games(rules, games, purse, style):
    bet = 2 * rules.stake_step
    found = bankroll.evening(rules, bet, games, purse, style)
    assert [band.games for band in found.bands] == list(range(games + 1))
    for band in found.bands:
        nets = results(rules, bet, band.games, lambda net: purse + net >= bet, style)
        below = dict(zip(sorted(nets), accumulate(nets[net] for net in sorted(nets)), strict=True))
        assert band.purses == tuple(
            purse + next(net for net in below if 100 * below[net] >= share)
            for share in bankroll.PERCENTILES
        )
    assert found.ahead == pytest.approx(float(sum(p for net, p in nets.items() if net > 0)))
    assert found.broke == pytest.approx(float(sum(nets[n] for n in nets if purse + n < bet)))
    assert found.mean == pytest.approx(float(purse + sum(net * p for net, p in nets.items())))


def test_a_long_evening_loses_no_chance_that_matters():
    rules = preset("crabjack-21-friendly")
    found = bankroll.evening(rules, 100, 2_000, 10**9)
    assert found.mean - 10**9 == pytest.approx(float(200_000 * (solve(rules).expected_return - 1)))


@pytest.mark.parametrize("name", GAME.presets)
def test_ten_thousand_games_of_any_preset_are_allowed(name, monkeypatch):
    played = []
    monkeypatch.setattr(bankroll._Walk, "play", lambda *_: played.append(1))
    bankroll.safety_net(preset(name), 1_000, 10_000, ONE_PERCENT)
    bankroll.evening(preset(name), 1_000, 10_000, 10_000)
    assert len(played) == 19_999


@pytest.mark.parametrize(
    ("keys", "games"),
    [({}, 10**12), ({"jackpot_pays": 10**15}, 3), ({"target_pays": "1.0001"}, 10_000)],
)
def test_too_much_work_is_refused_before_any_is_done(keys, games, monkeypatch):
    monkeypatch.delattr(bankroll._Walk, "play")
    rules = read_rules({"game": "crabjack", **keys})
    with pytest.raises(TavernError, match=r"too long.*Ask for up to"):
        bankroll.safety_net(rules, 10_000, games, ONE_PERCENT)
    with pytest.raises(TavernError, match=r"too long.*rounder multiples"):
        bankroll.evening(rules, 10_000, games, 10**6)
