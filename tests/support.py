"""What several test files share: the cases, random rules, and random play."""

import json
from pathlib import Path

from hypothesis import strategies as st

from taverndice.core.moves import Choose, Roll
from taverndice.core.prompts import Choosing, Over
from taverndice.games.rules_files import preset, read_rules


def cases(name):
    return json.loads((Path(__file__).parent / "cases" / f"{name}.json").read_text("utf-8"))


def rules_from(written):
    return preset(written) if isinstance(written, str) else read_rules(written)


@st.composite
def crabjack_rules(draw, most_dice=5):
    limit = draw(st.integers(2, 25))
    multiples = st.sampled_from([0, "1/2", 1, "1.1", "4/3", 1.5, 2, 15])
    sides = st.sampled_from([2, 3, 4, 6, 8, 12])
    return read_rules(
        {
            "game": "crabjack",
            "dice": draw(st.lists(sides, min_size=1, max_size=most_dice)),
            "limit": limit,
            "targets": draw(st.lists(st.integers(1, limit), max_size=3)),
            "target_pays": draw(multiples),
            "jackpot_pays": draw(multiples),
            "first_one": draw(st.just("continue") | multiples),
        }
    )


@st.composite
def kings_dice_rules(draw, most_dice=6):
    return read_rules(
        {
            "game": "kings-dice",
            "dice_each": draw(st.integers(1, most_dice)),
            "die": draw(st.sampled_from([2, 4, 6])),
            "kings_die": draw(st.sampled_from([2, 6, 20])),
            "exact_bonus": draw(st.integers(0, 3)),
            "max_rounds": draw(st.none() | st.integers(1, 5)),
        }
    )


def random_move(state, rng):
    prompt = state.prompt
    if isinstance(prompt, Choosing):
        return Choose(prompt.seat, rng.choice(prompt.options))
    seat = rng.choice(prompt.seats)
    dice = prompt.dice[seat]
    return Roll.of(seat, *(rng.randint(1, dice.sides) for _ in range(dice.count)))


def random_game(state, rng):
    """Each move to the game's end, between the states before and after it."""
    while not isinstance(state.prompt, Over):
        move = random_move(state, rng)
        before, state = state, state.apply(move)
        yield before, move, state


def as_released(folder):
    """What each command printed of a fixture, less the one key that has since gone."""
    printed = json.loads((folder / "expected.json").read_text("utf-8"))
    for output in printed.values():
        if output.get("biggest_win"):
            output["biggest_win"].pop("name", None)
    return printed
