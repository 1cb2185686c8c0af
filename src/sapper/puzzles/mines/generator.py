"""Sets a puzzle: lays mines, numbers every other square, and rubs out all that can be spared."""

from collections.abc import Set

from sapper.core.grid import Grid, Square, tally
from sapper.puzzles.generation import checked_grid, seeded, shuffled
from sapper.puzzles.mines.sheet import ONE, THREE, TWO, Deduction, Sheet
from sapper.puzzles.puzzle import BLANK, Clues, Difficulty, Marks, Puzzle, PuzzleError
from sapper.solver.layout import NUMBERS
from sapper.solver.steps import Clue

DEPTH = {"easy": ONE, "medium": TWO, "hard": THREE}
MINES_PER_HUNDRED = range(24, 31)
PLENTY = 40
"""So many squares that need the harder steps are enough on any grid."""
ATTEMPTS = 2000
"""The rarest puzzle, a hard 5×5, takes about 30."""


def generate(width: int, height: int, difficulty: Difficulty, seed: str) -> Puzzle:
    if difficulty not in DEPTH:
        raise PuzzleError(f"The difficulty is easy, medium or hard, not {difficulty!r}.")
    grid, depth = checked_grid(width, height), DEPTH[difficulty]
    chance = seeded("mines", grid, difficulty, seed)
    for _ in range(ATTEMPTS):
        [share, *_] = shuffled(MINES_PER_HUNDRED, chance)
        mines = frozenset(shuffled(grid, chance)[: (width * height * share + 50) // 100])
        draft = _Draft(grid, mines, depth)
        if not draft.prove(mines, []):
            continue
        # Zeros give the most away, so they go first, while the others can still stand in.
        for number in sorted(shuffled(draft.numbers, chance), key=lambda n: draft.numbers[n] > 0):
            draft.rub_out(number)
        if _good(clues := draft.clues(), mines, depth):
            return Puzzle(clues, mines)
    raise PuzzleError(f"This seed gives no {difficulty} {width}×{height} puzzle. Try another.")


def _good(clues: Clues, mines: Set[Square], depth: int) -> bool:
    """Few zeros, and a good part of the blanks beyond the easier steps, even with the total."""
    if tally(clues.rows, "0") > max(1, tally(clues.rows, NUMBERS) // 8):
        return False
    if depth == ONE:
        return True
    sheet = Sheet.of(clues.rows, Marks())
    sheet.work(depth - 1)
    left = len(sheet.open & mines)
    enough = min(tally(clues.rows, BLANK) // 4, PLENTY)
    return 0 < left < len(sheet.open) and len(sheet.open) >= enough


class _Draft:
    """A puzzle with its proof, so that rubbing out a number reworks only what rested on it."""

    def __init__(self, grid: Grid, mines: frozenset[Square], depth: int) -> None:
        self._grid, self._mines, self._depth = grid, mines, depth
        self._around = {square: frozenset(grid.around(square)) for square in grid}
        self._proof: list[Deduction] = []
        self.numbers = {at: len(self._around[at] & mines) for at in grid if at not in mines}

    def prove(self, unsure: Set[Square], kept: list[Deduction]) -> bool:
        """Finishes a proof whose `kept` steps settle all but `unsure`, if that can be done."""
        near = self.numbers.keys() & {at for square in unsure for at in self._around[square]}
        squares = {number: self._around[number] & unsure for number in near}
        clues = {number: Clue(own, len(own & self._mines)) for number, own in squares.items()}
        sheet = Sheet(clues, unsure)
        steps = sheet.work(self._depth)
        if not sheet.open:
            self._proof = kept + steps
        return not sheet.open

    def rub_out(self, number: Square) -> None:
        """Leaves it in place if the puzzle needs it."""
        unsure, shaken, kept = {number}, {number, *self._around[number]}, []
        for step in self._proof:
            if shaken.isdisjoint(step.crowded + step.full):
                kept.append(step)
                continue
            for square in step.mines | step.safe:
                unsure.add(square)
                shaken |= self._around[square]
        value = self.numbers.pop(number)
        if not self.prove(unsure, kept):
            self.numbers[number] = value

    def clues(self) -> Clues:
        rows = tuple(
            "".join(str(self.numbers.get((row, col), BLANK)) for col in range(self._grid.width))
            for row in range(self._grid.height)
        )
        return Clues("mines", rows, len(self._mines))
