"""Deductions by the Minesweeper solver's steps. Here a safe square reveals no new number."""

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

    A side is no number, one, or two that share no undecided square and so add up.
    """

    crowded: tuple[Square, ...]
    full: tuple[Square, ...]
    mines: frozenset[Square]
    safe: frozenset[Square]


class Deducer:
    """`clues` holds what each number still needs, among the squares that are still undecided."""

    def __init__(self, clues: Clues, undecided: Iterable[Square]) -> None:
        self.clues = clues
        self.undecided = set(undecided)
        self.mines: set[Square] = set()
        self._around = touching(clues)
        self._changed = {depth: set(clues) for depth in DEPTHS}
        self._middles: set[Square] = set()

    @classmethod
    def of(cls, rows: Rows, marks: Marks) -> "Deducer":
        covered = [line.replace(BLANK, "H") for line in rows]
        deducer = cls(read_clues(covered), find(rows, BLANK))
        deducer.mark(
            deducer.undecided & set(marks.placed), deducer.undecided & set(marks.ruled_out)
        )
        return deducer

    def mark(self, mines: Set[Square], safe: Set[Square]) -> None:
        squares = {*mines, *safe}
        self.undecided -= squares
        self.mines.update(mines)
        changed = {number for square in squares for number in self._around.get(square, ())}
        for number in changed:
            clue = self.clues[number]
            found = len(clue.squares.intersection(mines))
            self.clues[number] = Clue(clue.squares - squares, clue.mines - found)
        for waiting in self._changed.values():
            waiting |= changed

    def deduce(self, depth: int) -> list[Deduction]:
        """Takes steps up to this depth until none is left. Any order reaches the same end."""
        taken = []
        while self.undecided and (step := self._next(depth)):
            self.mark(step.mines, step.safe)
            taken.append(step)
        return taken

    def steps_at(self, number: Square, depth: int) -> Iterator[Deduction]:
        """The steps that compare this number with none, one or two numbers that it overlaps."""
        clue = self.clues[number]
        if not clue.squares:
            return
        for others, rest in self._partners(number, depth):
            if clue.squares == rest.squares:
                continue
            if must_share(clue, rest) == rest.mines:
                mines, safe = clue.squares - rest.squares, rest.squares - clue.squares
                yield Deduction((number,), others, mines, safe)
            elif must_share(rest, clue) == clue.mines:
                mines, safe = rest.squares - clue.squares, clue.squares - rest.squares
                yield Deduction(others, (number,), mines, safe)

    def _partners(self, number: Square, depth: int) -> list[tuple[tuple[Square, ...], Clue]]:
        """The groups of numbers to compare a number with, each summed into one clue."""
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
