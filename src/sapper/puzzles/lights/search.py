"""Solves any puzzle, also one that reasoning alone does not."""

from collections.abc import Iterator

from sapper.core.grid import Square
from sapper.core.i18n import tr
from sapper.puzzles.lights.board import Board, Position, bits
from sapper.puzzles.lights.reasoning import Finding, Reasoner
from sapper.puzzles.puzzle import Clues, PuzzleError

BUDGET = 1_000_000
"""How often a search may look at a clue. That takes about two seconds."""


def solve(clues: Clues) -> frozenset[Square]:
    board = Board.of(clues.rows)
    solutions = _Search(board).run()
    if not solutions:
        raise PuzzleError(tr("This puzzle has no solution."))
    if len(solutions) > 1:
        raise PuzzleError(tr("This puzzle has several solutions."))
    return board.squares(solutions[0])


class _Search(Reasoner):
    """Finds up to two solutions, each a set of lamps."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._checks = 0
        self._conflicts = [1] * len(board.scope)

    def run(self) -> list[int]:
        board = self.board
        # No step would ever look at a number that has no white square beside it.
        if any(board.wants[at] and not board.scope[at] for at in bits(board.numbered)):
            return []
        return self._complete(self.deduce("hard"), board.white, 2)

    def easy(self, position: Position, clue: int) -> Finding | None:
        self._spend(1)
        finding = super().easy(position, clue)
        if finding and not finding.lamps | finding.ruled_out:
            self._conflicts[clue] += 1
        return finding

    def _spend(self, checks: int) -> None:
        self._checks += checks
        if self._checks > BUDGET:
            raise PuzzleError(
                tr("This puzzle takes too long a search to tell if it has one solution.")
            )

    def _complete(self, position: Position | None, region: int, wanted: int) -> list[int]:
        if position is None:
            return []
        solutions = [position.lamps]
        for part, clues in sorted(self._parts(position, region), key=lambda p: p[0].bit_count()):
            ways = self._branch(position, part, clues, wanted + 1 - len(solutions))
            solutions = [lamps | way for lamps in solutions for way in ways][:wanted]
            if not solutions:
                break
        return solutions

    def _branch(self, position: Position, part: int, clues: int, wanted: int) -> list[int]:
        """Tries a square of the clue that has little room and has often been contradicted."""
        scope = self.board.scope
        clue = min(bits(clues), key=lambda at: (scope[at] & part).bit_count() / self._conflicts[at])
        square = 1 << next(bits(scope[clue] & part))
        ways = self._complete(self.take(position, square, 0), part, wanted)
        if len(ways) < wanted:
            ways += self._complete(self.take(position, 0, square), part, wanted - len(ways))
        return ways

    def _parts(self, position: Position, region: int) -> Iterator[tuple[int, int]]:
        """Sets of free squares that share no clue with the rest, each with its clues."""
        left = position.free & region
        while left:
            part = clues = 0
            reached = left & -left
            while reached:
                part |= reached
                fresh = self.watching(reached) & (position.dark | self.board.numbered) & ~clues
                clues |= fresh
                for clue in bits(fresh):
                    reached |= self.board.scope[clue]
                reached &= left & ~part
            self._spend(clues.bit_count())
            left &= ~part
            yield part, clues
