"""Generates a puzzle: lays mines, numbers the other squares, and removes the needless numbers."""

from collections.abc import Set

from sapper.core.grid import Grid, Square, tally
from sapper.core.i18n import tr
from sapper.puzzles.mines.reasoning import ONE, THREE, TWO, Deducer, Deduction
from sapper.puzzles.puzzle import (
    BLANK,
    Clues,
    Difficulty,
    Marks,
    Puzzle,
    PuzzleError,
    checked_grid,
    difficulty_label,
)
from sapper.puzzles.seeding import seeded, shuffled
from sapper.solver.layout import NUMBERS
from sapper.solver.steps import Clue

DEPTH = {"easy": ONE, "medium": TWO, "hard": THREE}
MINES_PER_HUNDRED = range(24, 31)
ENOUGH_HARD_SQUARES = 40
"""So many squares that need the harder steps are enough on any grid."""
ATTEMPTS = 2000
"""The rarest puzzle, a hard 5×5, takes about 30."""


def generate(width: int, height: int, difficulty: Difficulty, seed: str) -> Puzzle:
    if difficulty not in DEPTH:
        raise PuzzleError(f"The difficulty is easy, medium or hard, not {difficulty!r}.")
    grid, depth = checked_grid(width, height), DEPTH[difficulty]
    rng = seeded("mines", grid, difficulty, seed)
    for _ in range(ATTEMPTS):
        [share, *_] = shuffled(MINES_PER_HUNDRED, rng)
        mines = frozenset(shuffled(grid, rng)[: (width * height * share + 50) // 100])
        draft = _Draft(grid, mines, depth)
        if not draft.prove(mines, []):
            continue
        # Zeros give the most away, so they go first, while other numbers can replace them.
        for number in sorted(shuffled(draft.numbers, rng), key=lambda n: draft.numbers[n] > 0):
            draft.remove_number(number)
        if _is_acceptable(clues := draft.clues(), mines, depth):
            return Puzzle(clues, mines)
    raise PuzzleError(
        tr(
            "This seed gives no {difficulty} {width}×{height} puzzle. Try another.",
            difficulty=difficulty_label(difficulty),
            width=width,
            height=height,
        )
    )


def _is_acceptable(clues: Clues, mines: Set[Square], depth: int) -> bool:
    """Few zeros, and a good part of the blanks beyond the easier steps, even with the total."""
    if tally(clues.rows, "0") > max(1, tally(clues.rows, NUMBERS) // 8):
        return False
    if depth == ONE:
        return True
    deducer = Deducer.of(clues.rows, Marks())
    deducer.deduce(depth - 1)
    left = len(deducer.undecided & mines)
    enough = min(tally(clues.rows, BLANK) // 4, ENOUGH_HARD_SQUARES)
    return 0 < left < len(deducer.undecided) and len(deducer.undecided) >= enough


class _Draft:
    """A puzzle with its proof, so that removing a number redoes only the steps that used it."""

    def __init__(self, grid: Grid, mines: frozenset[Square], depth: int) -> None:
        self._grid, self._mines, self._depth = grid, mines, depth
        self._around = {square: frozenset(grid.around(square)) for square in grid}
        self._proof: list[Deduction] = []
        self.numbers = {at: len(self._around[at] & mines) for at in grid if at not in mines}

    def prove(self, unproved: Set[Square], kept: list[Deduction]) -> bool:
        """Finishes a proof whose `kept` steps decide all but `unproved`, if that can be done."""
        near = self.numbers.keys() & {at for square in unproved for at in self._around[square]}
        squares = {number: self._around[number] & unproved for number in near}
        clues = {number: Clue(own, len(own & self._mines)) for number, own in squares.items()}
        deducer = Deducer(clues, unproved)
        steps = deducer.deduce(self._depth)
        if not deducer.undecided:
            self._proof = kept + steps
        return not deducer.undecided

    def remove_number(self, number: Square) -> None:
        """Leaves it in place if the puzzle needs it."""
        unproved, affected, kept = {number}, {number, *self._around[number]}, []
        for step in self._proof:
            if affected.isdisjoint(step.crowded + step.full):
                kept.append(step)
                continue
            for square in step.mines | step.safe:
                unproved.add(square)
                affected |= self._around[square]
        value = self.numbers.pop(number)
        if not self.prove(unproved, kept):
            self.numbers[number] = value

    def clues(self) -> Clues:
        rows = tuple(
            "".join(str(self.numbers.get((row, col), BLANK)) for col in range(self._grid.width))
            for row in range(self._grid.height)
        )
        return Clues("mines", rows, len(self._mines))
