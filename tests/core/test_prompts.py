import pytest

from taverndice import IllegalMove
from taverndice.core.prompts import Choosing

WORDS = Choosing(0, ("double", "roll", "roll again", "Stand"), "Go on?")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("ROLL.", "roll"), (" roll  again", "roll again"), ("roll a", "roll again"), ("s", "Stand")],
)
def test_an_option_may_be_any_words(typed, meant):
    assert WORDS.read(typed) == meant


@pytest.mark.parametrize("typed", ["ro", "1", ""])
def test_an_unclear_answer_gets_the_menu(typed):
    with pytest.raises(IllegalMove, match="Choose double, roll, roll again or Stand"):
        WORDS.read(typed)


def test_only_counts_without_a_gap_are_offered_as_a_range():
    assert Choosing(0, (1, 2, 3), "").menu == "1 to 3"
    assert Choosing(0, (1, 2, 6), "").menu == "1, 2 or 6"
