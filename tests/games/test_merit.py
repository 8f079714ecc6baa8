"""Which of two faces a cheat would rather show, and who sees them do it."""

from fractions import Fraction

import pytest

from taverndice.core.moves import Choose, Roll
from taverndice.core.tricks import chance_seen
from taverndice.games.registry import game_of
from taverndice.games.rules_files import preset


def after(name, *moves):
    rules = preset(name)
    state = game_of(rules).start(rules, 200, 2, 0)
    for move in moves:
        state = state.apply(move)
    return state


def merits(state, seat, totals):
    merit = game_of(state.rules).strategy.merit
    return [merit(state, seat, Roll(seat, total)) for total in totals]


def test_crabjack_faces_are_worth_what_comes_back_after_them():
    faces = merits(after("crabjack-half", Choose(0, "d8")), 0, range(1, 9))
    assert (faces[0], faces[6]) == (Fraction(1, 2), Fraction(3, 2))
    assert sum(faces) / 8 == Fraction(11509, 11520)
    assert merits(after("crabjack", Choose(0, "d12")), 0, [12]) == [0]


def test_kings_dice_faces_are_better_nearer_the_target():
    assert merits(after("kings-dice"), 0, [1, 20]) == [None, None]
    spoken = [Roll.of(0, 7), Choose(1, 2), Choose(0, 2)]
    assert merits(after("kings-dice", *spoken), 1, [4, 7, 9]) == [-3, 0, -2]
    tied = [Roll.of(1, 4, 5), Roll.of(0, 2, 3), Choose(1, "subtract"), Choose(0, "subtract")]
    state = after("kings-dice", *spoken, *tied)
    assert merits(state, 1, [1, 2, 6]) == [-1, 0, -4]
    assert merits(state, 0, [1, 2]) == [-3, -4]


@pytest.mark.parametrize(
    ("trick", "sleight", "notice", "earlier", "faces"),
    [
        ("switch", 0, 10, 0, 9),
        ("nudge", 0, 10, 0, 14),
        ("switch", 7, 12, 2, 8),
        ("switch", 30, 0, 0, 1),
        ("nudge", -10, 40, 0, 20),
    ],
)
def test_the_chance_of_being_seen(trick, sleight, notice, earlier, faces):
    assert chance_seen(trick, sleight, notice, earlier) == Fraction(faces, 20)
