"""Generates layouts, no-guess ones too. Those need the solver, so the rules do not import this."""

import random

from sapper.core import chance
from sapper.core.arrays import plain
from sapper.core.grid import Square, spell
from sapper.core.i18n import tr
from sapper.minesweeper.contest import Board
from sapper.minesweeper.deal import deal, opening_fits
from sapper.minesweeper.sizes import Size
from sapper.solver.bbbv import opening_size
from sapper.solver.grades import Grade, check_grade
from sapper.solver.layout import Layout

CONTEST_DRAWS = 200


def generate(
    width: int,
    height: int,
    mines: int,
    first: Square | None = None,
    *,
    opening: bool = False,
    no_guess: bool = False,
    seed: int | None = None,
    grade: Grade | None = None,
) -> Layout:
    """A layout drawn evenly from all those in which `first` (the centre by default) is safe.

    With `opening`, `first` is a zero too. With `no_guess`, it is a zero from which logic alone
    clears the board, and the draw is no longer even. A `grade` says how hard that logic is.
    Raises ValueError if the mines do not fit, or if no such layout is found within a few seconds.
    """
    check_grade(grade, no_guess)
    # NumPy's integers overflow in the bit sets, and cannot seed `Random`.
    width, height, mines, seed = map(plain, (width, height, mines, seed))
    size = Size(width, height, mines)
    first = (height // 2, width // 2) if first is None else (plain(first[0]), plain(first[1]))
    if first not in size.grid:
        raise ValueError(f"The first click, {spell(first)}, is off the {width}×{height} board.")
    if no_guess:
        return deal_no_guess(size, first, random.Random(seed), grade)
    if opening and not opening_fits(size, first):
        raise ValueError(f"{mines} mines leave no room for an opening at {spell(first)}.")
    return deal(size, first, random.Random(seed), opening=opening)


def deal_no_guess(
    size: Size, first: Square, rng: random.Random, grade: Grade | None = None
) -> Layout:
    from sapper.solver import graded, noguess  # They load NumPy.

    if grade:
        return graded.lay(size.grid, size.mines, first, rng, grade)
    return noguess.lay(size.grid, size.mines, first, rng)


def deal_contest_board(size: Size, secret: bytes) -> Board:
    """A no-guess board whose opening, around the centre, leaves at least half of it to play."""
    rng, first = chance.shuffler(secret, "contest"), (size.height // 2, size.width // 2)
    safe = size.width * size.height - size.mines
    for _ in range(CONTEST_DRAWS):
        if opening_size(layout := deal_no_guess(size, first, rng), first) <= safe // 2:
            return Board(layout, first)
    raise ValueError(
        tr("On {size} the opening leaves too little to play. Choose more mines.", size=size)
    )
