"""What a board says of a game."""

import pytest

from taverndice.core.moves import Choose, Roll
from taverndice.games.registry import game_of
from taverndice.games.rules_files import preset


def played(name, seats, *moves):
    """A number is a real roll's total, and text is a choice. The last seat goes first."""
    rules = preset(name)
    game, told, moods = game_of(rules), [], {}
    state = game.start(rules, 1_000, seats, seats - 1)
    for move in moves:
        seat = state.prompt.seats[0]
        if isinstance(move, int):
            move = Roll(seat, move, typed=True)
        else:
            move = Choose(seat, int(move) if move.isdigit() else move)
        before, state = state, state.apply(move)
        told += map(
            game.wording.words, game.narrate(before, move, state, ["Ada", "Bram", "Cora"][:seats])
        )
        moods = game.moods(before, state)
    return game.view(state), " ".join(told), moods


@pytest.mark.parametrize(
    ("moves", "hope", "fear"),
    [
        ((), "7 or 11 hits a target", "over 11 busts"),
        (("d4",), "", "nothing busts"),
        (("d8", 2, "d12", 1, "d10", 1, "d6", 1), "1 to 4 wins the jackpot", "nothing busts"),
        (("d8", 6, "d12", 2, "d10", 1, "d6", 1, "d4"), "1 wins the jackpot", "over 1 busts"),
        (("d8", 7), "", ""),
    ],
)
def test_crabjacks_note_speaks_only_of_what_the_next_die_can_do(moves, hope, fear):
    view, *_ = played("crabjack", 2, *moves)
    assert (view.hope, view.fear, view.last_die) == (hope, fear, "jackpot" in hope)
    assert view.typed == (True,) * len(view.rolled)


def test_whoever_loses_a_tie_break_is_second_however_far_it_took_them():
    view, told, _ = played("kings-dice", 3, 7, "2", "2", "2", 6, 8, 9, "add", "add", 1, 6)
    assert [hand.place for hand in view.hands] == [1, 2, 3]
    assert (view.won_by, view.off, view.swept) == ("tie-break", 0, 8)
    assert "Ada wins the tie-break, on the target" in told
    assert "dead on" not in told


def test_a_tie_is_not_told_by_the_first_die_to_break_it():
    view, *_ = played("kings-dice", 2, 7, "2", "2", 6, 8, "add", "add", 5)
    assert (view.tie_break, view.turn, view.off) == (True, 1, 1)


def test_a_share_that_is_less_than_was_rolled_is_no_win():
    view, _, moods = played("kings-dice", 2, 20, "20", "4", 21, 19, "add", 2)
    assert (view.won_by, moods) == ("shared", {0: "lost", 1: "won"})
