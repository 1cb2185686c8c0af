"""The reasoning that people use: one number, or two that share squares. It needs no compiler."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sapper.core.grid import Grid, Square, find
from sapper.solver.layout import NUMBERS

COVERED = "HF?"


@dataclass(frozen=True, slots=True)
class Clue:
    """So many mines lie among these squares."""

    squares: frozenset[Square]
    mines: int


Clues = dict[Square, Clue]
"""By the square of the number."""


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """`full` has all its mines, once `earlier` and what `crowded` must share with it are counted.

    With no `full`, `crowded` has just as many squares as mines.
    """

    full: Square | None
    crowded: Square | None
    mines: frozenset[Square]
    safe: frozenset[Square] = frozenset()
    uses: frozenset[Square] = frozenset()
    """The mines that earlier steps must prove."""
    earlier: tuple["Step", ...] = ()
    numbers: frozenset[Square] = frozenset()
    """Every number that it rests on, through earlier steps too."""


def read_clues(rows: Sequence[str]) -> Clues:
    """The numbers that touch a covered square. A flag is only a covered square."""
    grid, clues = Grid.of(rows), {}
    covered, known = set(find(rows, COVERED)), set(find(rows, "*"))
    for row, col in find(rows, NUMBERS):
        around = grid.around((row, col))
        if squares := frozenset(covered.intersection(around)):
            clues[row, col] = Clue(squares, int(rows[row][col]) - len(known.intersection(around)))
    return clues


def touching(clues: Clues) -> dict[Square, list[Square]]:
    """For each covered square, the numbers around it."""
    numbers: dict[Square, list[Square]] = {}
    for number, clue in clues.items():
        for square in clue.squares:
            numbers.setdefault(square, []).append(number)
    return numbers


def must_share(crowded: Clue, other: Clue) -> int:
    """The mines of `crowded` that find no room outside `other`. Below 0 if it has room to spare."""
    return crowded.mines - len(crowded.squares - other.squares)


def deduce(clues: Clues) -> tuple[list[Step], set[Square]]:
    """Every step that proves a square safe, and every mine found. No step opens a square."""
    around = touching(clues)
    reasons: dict[Square, list[Step]] = {}
    for number, clue in clues.items():
        if clue.mines == len(clue.squares):
            step = Step(None, number, clue.squares, numbers=frozenset([number]))
            for mine in clue.squares:
                reasons.setdefault(mine, []).append(step)
    safe_steps: list[Step] = []
    waiting = set(clues)
    while waiting:
        found: dict[Square, list[Step]] = {}
        for number in sorted(waiting):
            others = {other for square in clues[number].squares for other in around[square]}
            for step in _steps_that_satisfy(number, sorted(others - {number}), clues, reasons):
                if step.safe:
                    safe_steps.append(step)
                for mine in step.mines:
                    if mine not in reasons:
                        found.setdefault(mine, []).append(step)
        reasons.update(found)
        waiting = {number for mine in found for number in around[mine]}
    return safe_steps, set(reasons)


def _steps_that_satisfy(
    number: Square, others: list[Square], clues: Clues, reasons: dict[Square, list[Step]]
) -> Iterator[Step]:
    clue = clues[number]
    proved = frozenset(square for square in clue.squares if square in reasons)
    for other in (None, *others):
        crowd = clues[other] if other else Clue(frozenset(), 0)
        outside, uses = crowd.squares - clue.squares, proved - crowd.squares
        shared = must_share(crowd, clue)
        if shared + len(uses) != clue.mines or (other and shared <= 0):
            continue
        safe = clue.squares - crowd.squares - uses
        if safe or any(mine not in reasons for mine in outside):
            earlier, numbers = _supporting_steps(
                uses, frozenset([number, other or number]), reasons
            )
            yield Step(number, other, outside, safe, uses, earlier, numbers)


def _supporting_steps(
    mines: frozenset[Square], numbers: frozenset[Square], reasons: dict[Square, list[Step]]
) -> tuple[tuple[Step, ...], frozenset[Square]]:
    """Steps that prove these mines, picked to bring in few new numbers."""
    chosen = []
    while mines:
        best = min(
            (step for mine in sorted(mines) for step in reasons[mine]),
            key=lambda step: len(step.numbers - numbers) / len(step.mines & mines),
        )
        chosen.append(best)
        mines, numbers = mines - best.mines, numbers | best.numbers
    return tuple(chosen), numbers
