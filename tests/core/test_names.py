import pytest
from hypothesis import given
from hypothesis import strategies as st

from taverndice.core.errors import Unreadable
from taverndice.core.names import read_names, write_names

ORLA = "Orla, Queen of Cats"


@pytest.mark.parametrize(
    ("typed", "known", "names"),
    [
        ("Ada, Bram and Cora,", [], ["Ada", "Bram", "Cora"]),
        (ORLA, [], ["Orla", "Queen of Cats"]),
        (f"Ada; {ORLA}", [ORLA.upper(), "Orla"], ["Ada", ORLA]),
        (f"“{ORLA}” & Ada", [], [ORLA, "Ada"]),
        ("Tooth and Nail and Ada", ["Tooth and Nail"], ["Tooth and Nail", "Ada"]),
        ('"Orla", "Queen of Cats"', [ORLA], ["Orla", "Queen of Cats"]),
        ('Bram "the Bull", 5\'2" Tom', [], ['Bram "the Bull"', "5'2\" Tom"]),
        ('"Ada"', ['"Ada"'], ['"Ada"']),
    ],
)
def test_a_name_stays_a_name(typed, known, names):
    assert read_names(typed, known) == names


@pytest.mark.parametrize("known", [[ORLA, "Orla", "Queen of Cats"], [ORLA, "Queen of Cats, Ada"]])
def test_two_readings_are_both_given(known):
    with pytest.raises(Unreadable, match=f'could mean .*"{ORLA}", "Ada"'):
        read_names(f"{ORLA}, Ada", known)


@given(st.lists(st.sampled_from(["A", "B", "A, B", "B, A", "A and B", "A, B & A"]), min_size=1))
def test_names_are_read_as_they_were_written(names):
    assert read_names(write_names(names), names) == names
