"""Lays the mines at random."""

import random
from itertools import filterfalse

from sapper.core.grid import Square
from sapper.minesweeper.sizes import Size
from sapper.solver.layout import Layout


def opening_fits(size: Size, first: Square) -> bool:
    return size.mines < size.width * size.height - len(size.grid.around(first))


def deal(size: Size, first: Square, rng: random.Random, *, opening: bool) -> Layout:
    kept_safe = {first, *size.grid.around(first)} if opening else {first}
    places = list(filterfalse(kept_safe.__contains__, size.grid))
    return Layout(size.width, size.height, frozenset(rng.sample(places, size.mines)))
