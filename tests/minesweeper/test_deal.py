from collections import Counter
from math import comb

import pytest

from sapper import minesweeper
from sapper.minesweeper.sizes import parse_size


@pytest.mark.parametrize(("opening", "places"), [(False, 8), (True, 5)])
def test_every_layout_that_spares_the_first_click_is_equally_likely(opening, places):
    layouts = comb(places, 2)
    seen = Counter(
        minesweeper.generate(3, 3, 2, (0, 0), opening=opening, seed=seed).mines
        for seed in range(200 * layouts)
    )
    assert len(seen) == layouts
    assert not any((0, 0) in mines for mines in seen)
    chi_squared = sum((count - 200) ** 2 / 200 for count in seen.values())
    assert chi_squared < 2.5 * layouts


@pytest.mark.parametrize(
    ("typed", "size"),
    [
        ("Beginner", "9x9/10"),
        ("advanced", "16x16/40"),
        ("EXPERT", "30x16/99"),
        ("expert-dense", "30x16/170"),
        ("Dense Advanced", "16x16/99"),
        ("classic beginner", "8x8/10"),
        (" 30 × 24 / 667 ", "30x24/667"),
        ("100X100/9999", "100x100/9999"),
    ],
)
def test_sizes_by_name_and_by_number(typed, size):
    assert str(parse_size(typed)) == size


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("5x5/25", "0 to 24 mines"),
        ("10000x10000/1", "width must be from 2 to 100"),
        ("5x0/1", "height must be from 2 to 100"),
        ("5x5/-1", "0 to 24 mines"),
        ("2.5x5/3", "whole numbers"),
        ("", "not a size"),
        ("9" * 5000 + "x5/1", "not a size"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_size_names_its_cause(typed, cause):
    with pytest.raises(ValueError, match=cause):
        parse_size(typed)
