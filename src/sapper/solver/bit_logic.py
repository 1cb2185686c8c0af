"""What numbers prove on a known layout, worked out for the whole board at once on bit sets.

A square is one bit of an integer. Each function takes the mines and the `unknown` squares, which
are neither open nor proved to be mines, and returns those of them that a player could prove.
Big integers make this fast enough in plain Python, so it never waits for the compiler.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import accumulate, combinations, product
from operator import or_

from sapper.core.grid import Grid, Square
from sapper.solver.errors import TooHardError

MARGIN = 2
MAX_STATES = 3000

_AROUND = [step for step in product((-1, 0, 1), repeat=2) if any(step)]


def each_bit(bits: int) -> Iterator[int]:
    while bits:
        yield (lowest := bits & -bits)
        bits ^= lowest


def _shift(bits: int, places: int) -> int:
    return bits << places if places > 0 else bits >> -places


class BitGrid:
    def __init__(self, grid: Grid) -> None:
        self._stride = stride = grid.width + MARGIN
        self.squares = sum(self.bit((row, 0)) for row in range(grid.height)) * (
            (1 << grid.width) - 1
        )
        self._steps = [down * stride + right for down, right in _AROUND]
        # Numbers that lie side by side prove the most, so they are tried first. Those that share
        # just one square prove nothing new.
        self._overlaps = [self._overlaps_at(1), self._overlaps_at(2, 3)]
        self._solved: dict[tuple[int, int, int], int] = {}

    def _overlaps_at(self, *gaps: int) -> list[tuple[int, list[int], list[int]]]:
        """The distance between two numbers, and the steps from each to its unshared squares."""
        away = self._steps_away
        return [
            (down * self._stride + right, away(down, right), away(-down, -right))
            for down, right in product(range(-2, 3), repeat=2)
            if abs(down) + abs(right) in gaps
        ]

    def _steps_away(self, down: int, right: int) -> list[int]:
        away = [(row, col) for row, col in _AROUND if max(abs(row - down), abs(col - right)) > 1]
        return [row * self._stride + col for row, col in away]

    def bit(self, square: Square) -> int:
        return 1 << (square[0] + MARGIN) * self._stride + square[1]

    def near(self, bits: int) -> int:
        """These squares and their neighbours."""
        wide = bits | bits << 1 | bits >> 1
        return (wide | wide << self._stride | wide >> self._stride) & self.squares

    def by_singles(self, mines: int, unknown: int) -> int:
        """A number decides its unknown neighbours if they are all mines, or all safe."""
        hidden = unknown & mines
        mixed = self.near(hidden) & self.near(unknown ^ hidden)
        return self.near(self.squares ^ (unknown | mines | mixed)) & unknown

    def by_pairs(self, mines: int, unknown: int) -> int:
        """Some of what two numbers add to `by_singles`. It is empty only if they add nothing.

        They decide the squares that they do not share, if one's are all mines and the other's safe.
        """
        numbers = self._numbers(mines, unknown)
        no_safe = {step: numbers & ~_shift(unknown & ~mines, -step) for step in self._steps}
        no_mine = {step: numbers & ~_shift(unknown & mines, -step) for step in self._steps}
        for overlaps in self._overlaps:
            deciders = dict.fromkeys(self._steps, 0)  # The numbers that decide each neighbour.
            for distance, own_steps, other_steps in overlaps:
                smaller = numbers
                for step in other_steps:
                    smaller &= no_mine[step]
                larger = _shift(smaller, -distance)
                for step in own_steps:
                    larger &= no_safe[step]
                if larger:
                    smaller = _shift(larger, distance)
                    for step in own_steps:
                        deciders[step] |= larger
                    for step in other_steps:
                        deciders[step] |= smaller
            if proved := reduce(or_, map(_shift, deciders.values(), deciders)) & unknown:
                return proved
        return 0

    def by_all_numbers(self, mines: int, unknown: int) -> int:
        """All that the numbers prove beyond pairs, without the counter. May raise TooHardError."""
        numbers, proved = self._numbers(mines, unknown), 0
        while numbers:
            linked, grown = 0, numbers & -numbers
            while grown != linked:
                linked, squares = grown, self.near(grown) & unknown
                grown = self.near(squares) & numbers
            numbers ^= linked
            if linked.bit_count() > 2:
                # A search meets the same unsolved corners over and over.
                if (key := (linked, squares, squares & mines)) not in self._solved:
                    [doubtful] = self._doubts(*key, counting=False).values()
                    self._solved[key] = squares & ~doubtful
                proved |= self._solved[key]
        return proved

    def by_counting(self, mines: int, unknown: int) -> int:
        """All that the numbers and the mine counter prove. May raise TooHardError."""
        numbers, left = self._numbers(mines, unknown), (unknown & mines).bit_count()
        interior, proved = unknown & ~self.near(numbers), unknown
        room, dealt = interior.bit_count(), (interior & mines).bit_count()
        for total, doubtful in self._doubts(numbers, unknown, mines, counting=True).items():
            if 0 <= (inside := left - total) <= room:
                interior_is_sure = inside == dealt and inside in (0, room)
                proved &= ~(doubtful if interior_is_sure else doubtful | interior)
        return proved

    def _numbers(self, mines: int, unknown: int) -> int:
        return self.near(unknown) & ~(unknown | mines)

    def _doubts(self, numbers: int, unknown: int, mines: int, counting: bool) -> dict[int, int]:
        """Where a layout that fits the numbers can differ from the real one, by its count of mines.

        It lays mines around one number after another, and merges the partial layouts that later
        numbers cannot tell apart. Without `counting`, every count is taken as 0.
        """
        groups = list(dict.fromkeys(self._groups(numbers, unknown)))
        needed_later = list(accumulate(reversed(groups), or_, initial=0))[:-1]
        states, decided = {(0, 0): 0}, 0
        for group, later in zip(groups, reversed(needed_later), strict=True):
            fresh, need = group & ~decided, (group & mines).bit_count()
            decided |= group
            bits, real = list(each_bit(fresh)), mines & fresh
            merged: dict[tuple[int, int], int] = {}
            for (laid, total), doubtful in states.items():
                if 0 <= (missing := need - (laid & group).bit_count()) <= len(bits):
                    for added in map(sum, combinations(bits, missing)):
                        key = (laid | added) & later, total + missing if counting else 0
                        merged[key] = merged.get(key, doubtful) | doubtful | added ^ real
            if len(states := merged) > MAX_STATES:
                raise TooHardError("This position has too many linked numbers to be graded.")
        return {total: doubtful for (_, total), doubtful in states.items()}

    def _groups(self, numbers: int, unknown: int) -> Iterator[int]:
        """Each number's unknown neighbours, breadth first, so that linked numbers come together."""
        reached = 0
        while numbers:
            layer = self.near(reached) & numbers or numbers & -numbers
            numbers ^= layer
            for number in each_bit(layer):
                yield (group := self.near(number) & unknown)
                reached |= group
