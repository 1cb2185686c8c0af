"""Counts the layouts that fit a position and finds one of them, with no need of the compiler."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import comb

from sapper.core.grid import Rows, Square, find, tally
from sapper.solver.errors import TooHardError
from sapper.solver.steps import COVERED, Clues, deduce, read_clues, touching

BUDGET = 2_000_000
"""Partial layouts in one count."""
_BITS, _FIELD = 4, 15


@dataclass(frozen=True, slots=True)
class Fits:
    count: int
    example: frozenset[Square] | None
    """The covered squares that are mines in one of the layouts. None if nothing fits."""


def fitting(rows: Rows, mines: int | None, assumed: Mapping[Square, bool]) -> Fits:
    """The layouts in which each assumed square is a mine or is not. A flag proves nothing.

    `mines` is the total, or None if any total will do. Raises TooHardError.
    """
    clues = read_clues(rows)
    around = touching(clues)
    elsewhere = [square for square in find(rows, COVERED) if square not in around]
    free = [square for square in elsewhere if square not in assumed]
    given = [square for square in elsewhere if assumed.get(square)]
    count, example = 0, None
    for laid, (ways, squares) in sorted(_along_numbers(clues, assumed).items()):
        rest = 0 if mines is None else mines - tally(rows, "*") - len(given) - laid
        if 0 <= rest <= len(free):
            count += ways * comb(len(free), rest)
            if example is None:
                example = frozenset([*squares, *given, *free[:rest]])
    return Fits(count, example)


def mine_chances(rows: Rows, mines: int) -> dict[Square, float]:
    """For each covered square. Every square takes a count, so this suits small boards."""
    total = fitting(rows, mines, {}).count
    return {at: fitting(rows, mines, {at: True}).count / total for at in find(rows, COVERED)}


def _along_numbers(
    clues: Clues, assumed: Mapping[Square, bool]
) -> dict[int, tuple[int, tuple[Square, ...]]]:
    """By the number of mines laid: how many ways meet every number, and one of those ways."""
    around, (_, certain) = touching(clues), deduce(clues)
    shifts = {number: _BITS * n for n, number in enumerate(clues)}
    room = {number: len(clue.squares) for number, clue in clues.items()}
    # A key packs what each number still needs, so layouts that leave the same needs merge.
    start = sum(clue.mines << shifts[number] for number, clue in clues.items())
    partial: dict[tuple[int, int], tuple[int, tuple[Square, ...]]] = {(start, 0): (1, ())}
    budget = BUDGET
    # Certain mines come first, since they never branch and they cut the other branches short.
    for square in dict.fromkeys([*sorted(certain), *_neighbours_together(clues)]):
        if (budget := budget - len(partial)) < 0:
            raise TooHardError("This position has too many linked numbers to be counted exactly.")
        for number in around[square]:
            room[number] -= 1
        limits = [(shifts[number], room[number]) for number in around[square]]
        one_each = sum(1 << shift for shift, _ in limits)
        choices = {True} if square in certain else {False, True}
        if square in assumed:
            choices &= {assumed[square]}
        before, partial = partial, {}
        for (needs, laid), (ways, squares) in before.items():
            for mine in choices:
                if all(0 <= (needs >> at & _FIELD) - mine <= left for at, left in limits):
                    key = needs - one_each * mine, laid + mine
                    known, example = partial.get(key) or (0, squares + (square,) * mine)
                    partial[key] = known + ways, example
    return {laid: found for (_, laid), found in partial.items()}


def _neighbours_together(clues: Clues) -> Iterator[Square]:
    """The squares around the numbers, breadth first, so that few numbers are half met at a time."""
    around, unseen = touching(clues), set(clues)
    while unseen:
        level = [min(unseen)]
        while level:
            unseen.difference_update(level)
            squares = [square for number in level for square in sorted(clues[number].squares)]
            yield from squares
            level = sorted({number for square in squares for number in around[square]} & unseen)
