from hypothesis import given
from hypothesis import strategies as st

from taverndice.core.ranges import above, largest, size, up_to


@given(
    st.builds(range, st.integers(0, 20), st.integers(0, 40), st.integers(1, 5)), st.integers(-2, 45)
)
def test_a_range_is_cut_as_a_list_would_be(numbers, cut):
    low = [number for number in numbers if number <= cut]
    assert list(up_to(numbers, cut)) == low
    assert low + list(above(numbers, cut)) == list(numbers)
    assert size(numbers) == len(numbers)
    assert largest(numbers, lambda number: number <= cut) == max(low, default=None)


def test_a_range_too_long_for_len():
    evens = range(2, 10**30, 2)
    assert size(evens) == 10**30 // 2 - 1
    assert (up_to(evens, 10**25 + 1)[-1], above(evens, 10**25)[0]) == (10**25, 10**25 + 2)
    assert largest(evens, lambda number: number**2 <= 10**50) == 10**25
