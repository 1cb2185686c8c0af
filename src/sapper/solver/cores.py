"""Finds an unsatisfiable core: a few numbers that together rule out a mine on a square."""

from collections.abc import Callable, Iterator, Sequence

from sapper.core.grid import Square
from sapper.solver.errors import TooHardError
from sapper.solver.steps import Clues, touching

_BITS, _FIELD = 4, 15
_COST_PER_NUMBER = 8
"""What a number costs before any layout is tried."""


class CoreSearch:
    """All its methods draw on one budget, counted in partial layouts."""

    def __init__(self, clues: Clues, budget: int) -> None:
        self._clues = clues
        self._around = touching(clues)
        self._budget = budget

    def core(self, square: Square) -> list[Square] | None:
        """Numbers that prove a square safe with no help from the total. None if none were found."""
        numbers: list[Square] = []
        try:
            for level in self._breadth_first(self._around.get(square, []), set(self._clues)):
                numbers += level
                if not self.totals(numbers, square):
                    return self.trim(numbers, lambda kept: not self.totals(kept, square))
        except TooHardError:
            pass
        return None

    def trim(self, numbers: list[Square], proves: Callable[[list[Square]], bool]) -> list[Square]:
        """Drops numbers, the last first, until each is needed or the budget is spent."""
        stride = max(len(numbers) // 2, 1)
        try:
            while stride:
                for start in reversed(range(0, len(numbers), stride)):
                    if proves(kept := numbers[:start] + numbers[start + stride :]):
                        numbers = kept
                stride //= 2
        except TooHardError:
            pass
        return numbers

    def totals(self, numbers: Sequence[Square], mine: Square) -> int:
        """Bit n is set if n mines, one of them on `mine`, can meet these numbers."""
        self._spend(_COST_PER_NUMBER * len(numbers))
        shifts = {number: _BITS * n for n, number in enumerate(numbers)}
        room = {number: len(self._clues[number].squares) for number in numbers}
        # A key packs what each number still needs, so layouts that leave the same needs merge.
        ways = {sum(self._clues[number].mines << shift for number, shift in shifts.items()): 1}
        for square in dict.fromkeys([mine, *self._squares_in_order(numbers)]):
            self._spend(len(ways))
            limits = []
            for number in self._around.get(square, []):
                if number in room:
                    room[number] -= 1
                    limits.append((shifts[number], room[number]))
            one_each = sum(1 << shift for shift, _ in limits)
            after: dict[int, int] = {}
            for needs, counts in ways.items():
                if square != mine and all(needs >> at & _FIELD <= left for at, left in limits):
                    after[needs] = after.get(needs, 0) | counts
                if all(needs >> at & _FIELD for at, _ in limits):
                    after[needs - one_each] = after.get(needs - one_each, 0) | counts << 1
            ways = after
        return ways.get(0, 0)

    def _squares_in_order(self, numbers: Sequence[Square]) -> Iterator[Square]:
        """Their squares, neighbours together, so that few numbers are half met at a time."""
        unseen = set(numbers)
        for start in numbers:
            for level in self._breadth_first([start] if start in unseen else [], unseen):
                for number in level:
                    yield from sorted(self._clues[number].squares)

    def _breadth_first(self, level: list[Square], unseen: set[Square]) -> Iterator[list[Square]]:
        while level:
            unseen.difference_update(level)
            yield level
            squares = {square for number in level for square in self._clues[number].squares}
            level = sorted({n for square in squares for n in self._around[square] if n in unseen})

    def _spend(self, work: int) -> None:
        self._budget -= work
        if self._budget < 0:
            raise TooHardError("The search for a smaller proof has used up its budget.")
