"""A puzzle being worked with the Minesweeper solver's steps. A safe square shows no number here."""

from collections.abc import Iterable, Iterator, Set
from itertools import combinations
from typing import NamedTuple

from sapper.core.grid import Rows, Square, find
from sapper.puzzles.puzzle import BLANK, Marks
from sapper.solver.steps import Clue, Clues, must_share, read_clues, touching

ONE, TWO, THREE = DEPTHS = (1, 2, 3)
"""How many numbers a step reads together."""
_NOTHING = Clue(frozenset(), 0)


class Deduction(NamedTuple):
    """What `crowded` must share with `full` is all that `full` needs.

    A side is no number, one, or two that share no open square and so add up.
    """

    crowded: tuple[Square, ...]
    full: tuple[Square, ...]
    mines: frozenset[Square]
    safe: frozenset[Square]


class Sheet:
    """`clues` holds what each number still needs, among the squares that are still open."""

    def __init__(self, clues: Clues, open_squares: Iterable[Square]) -> None:
        self.clues = clues
        self.open = set(open_squares)
        self.mines: set[Square] = set()
        self._around = touching(clues)
        self._changed = {depth: set(clues) for depth in DEPTHS}
        self._middles: set[Square] = set()

    @classmethod
    def of(cls, rows: Rows, marks: Marks) -> "Sheet":
        covered = [line.replace(BLANK, "H") for line in rows]
        sheet = cls(read_clues(covered), find(rows, BLANK))
        sheet.settle(sheet.open & set(marks.placed), sheet.open & set(marks.ruled_out))
        return sheet

    def settle(self, mines: Set[Square], safe: Set[Square]) -> None:
        squares = {*mines, *safe}
        self.open -= squares
        self.mines.update(mines)
        changed = {number for square in squares for number in self._around.get(square, ())}
        for number in changed:
            clue = self.clues[number]
            found = len(clue.squares.intersection(mines))
            self.clues[number] = Clue(clue.squares - squares, clue.mines - found)
        for waiting in self._changed.values():
            waiting |= changed

    def work(self, depth: int) -> list[Deduction]:
        """Takes steps up to this depth until none is left. Any order reaches the same end."""
        taken = []
        while self.open and (step := self._next(depth)):
            self.settle(step.mines, step.safe)
            taken.append(step)
        return taken

    def steps_at(self, number: Square, depth: int) -> Iterator[Deduction]:
        """Those that set this number against none, one or two of the numbers that it overlaps."""
        clue = self.clues[number]
        if not clue.squares:
            return
        for others, rest in self._sides(number, depth):
            if clue.squares == rest.squares:
                continue
            if must_share(clue, rest) == rest.mines:
                mines, safe = clue.squares - rest.squares, rest.squares - clue.squares
                yield Deduction((number,), others, mines, safe)
            elif must_share(rest, clue) == clue.mines:
                mines, safe = rest.squares - clue.squares, clue.squares - rest.squares
                yield Deduction(others, (number,), mines, safe)

    def _sides(self, number: Square, depth: int) -> list[tuple[tuple[Square, ...], Clue]]:
        """What a number can be set against, each taken as one clue."""
        if depth == ONE:
            return [((), _NOTHING)]
        near = [(other, self.clues[other]) for other in self._overlapping(number)]
        if depth == TWO:
            return [((other,), clue) for other, clue in near]
        return [
            ((first, second), Clue(one.squares | two.squares, one.mines + two.mines))
            for (first, one), (second, two) in combinations(near, 2)
            if one.squares.isdisjoint(two.squares)
        ]

    def _overlapping(self, number: Square) -> list[Square]:
        near = {other for square in self.clues[number].squares for other in self._around[square]}
        return sorted(near - {number})

    def _next(self, deepest: int) -> Deduction | None:
        for depth in DEPTHS[:deepest]:
            waiting = self._changed[depth]
            if depth == THREE:  # Such a step is found from its middle, which may be unchanged.
                self._middles.update(waiting, *map(self._overlapping, waiting))
                waiting.clear()
                waiting = self._middles
            while waiting:
                number = waiting.pop()
                for step in self.steps_at(number, depth):
                    waiting.add(number)
                    return step
        return None
