"""Small random positions, and the plainest possible way to solve them."""

import itertools
import random

from hypothesis import strategies as st

from sapper.core.grid import Grid, find
from sapper.solver.layout import Layout


@st.composite
def positions(draw, most_covered=12):
    """Rows and a mine count, cut from a real layout."""
    chance = random.Random(draw(st.integers(0, 10**9)))
    grid = Grid(chance.randint(2, 6), chance.randint(2, 5))
    squares = list(grid)
    covered = chance.sample(squares, chance.randint(2, min(most_covered, len(squares))))
    if chance.random() < 0.6:  # A clump has an interior, and 50/50s.
        covered = sorted(squares, key=lambda square: sum(square) + 2 * chance.random())
        covered = covered[: chance.randint(2, min(most_covered, len(squares)))]
    mines = frozenset(chance.sample(covered, chance.randint(1, (len(covered) + 1) // 2)))
    truth = Layout(grid.width, grid.height, mines).rows
    rows = [
        "".join("H" if (row, col) in covered else mark for col, mark in enumerate(line))
        for row, line in enumerate(truth)
    ]
    return rows, len(mines)


def fitting_layouts(rows, mines):
    grid, numbers = Grid.of(rows), find(rows, "012345678")
    wanted = [(set(grid.around(at)), int(rows[at[0]][at[1]])) for at in numbers]
    return [
        Layout(grid.width, grid.height, frozenset(laid))
        for laid in itertools.combinations(find(rows, "HF"), mines)
        if all(len(around.intersection(laid)) == number for around, number in wanted)
    ]
