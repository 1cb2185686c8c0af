"""The rules of Lights, on bit sets. A square's *place* is its index in reading order."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sapper.core.grid import Grid, Rows, Square, find
from sapper.puzzles.puzzle import BLANK, Clues, Marks, Progress

WALL = "#"
NUMBERS = "01234"


def bits(mask: int) -> Iterator[int]:
    """The places of a set's squares, in reading order."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Position(NamedTuple):
    lamps: int
    free: int
    """The squares that may still get a lamp."""
    dark: int


@dataclass(slots=True)
class Board:
    """Each white square and each number is a clue: it asks for lamps among some squares."""

    grid: Grid
    white: int
    scope: list[int]
    """By place: the squares that can light a white one, or the white ones beside a wall."""
    watchers: list[int]
    """By place of a white square: the clues that have it in their scope."""
    wants: list[int]
    """By place of a numbered wall: its number."""
    numbered: int = 0

    @classmethod
    def of(cls, rows: Rows) -> "Board":
        grid, marks = Grid.of(rows), "".join(rows)
        white = sum(1 << place for place, mark in enumerate(marks) if mark == BLANK)
        board = cls.unnumbered(grid, white)
        board.numbered = board.mask(find(rows, NUMBERS))
        for place in bits(board.numbered):
            board.wants[place] = int(marks[place])
        return board

    @classmethod
    def unnumbered(cls, grid: Grid, white: int) -> "Board":
        """A board whose walls have no numbers yet."""
        area, width = grid.width * grid.height, grid.width
        scope = [0] * area
        across = [range(start, start + width) for start in range(0, area, width)]
        for line in across + [range(col, area, width) for col in range(width)]:
            runs: list[list[int]] = [[]]
            for place in line:
                if white >> place & 1:
                    runs[-1].append(place)
                else:
                    runs.append([])
            for run in runs:
                together = sum(1 << place for place in run)
                for place in run:
                    scope[place] |= together
        board = cls(grid, white, scope, scope.copy(), [0] * area)
        for wall in bits(board.walls):
            scope[wall] = board.mask(grid.beside(board.square(wall))) & white
            for place in bits(scope[wall]):
                board.watchers[place] |= 1 << wall
        return board

    @property
    def walls(self) -> int:
        return (1 << len(self.scope)) - 1 & ~self.white

    @property
    def start(self) -> Position:
        return Position(0, self.white, self.white)

    def square(self, place: int) -> Square:
        return divmod(place, self.grid.width)

    def squares(self, mask: int) -> frozenset[Square]:
        return frozenset(map(self.square, bits(mask)))

    def mask(self, squares: Iterable[Square]) -> int:
        grid = self.grid
        return sum({1 << row * grid.width + col for row, col in squares if (row, col) in grid})

    def marked(self, marks: Marks) -> Position:
        lamps = self.mask(marks.placed) & self.white
        return self.after(self.start, lamps, self.mask(marks.ruled_out))

    def after(self, position: Position, lamps: int, ruled_out: int) -> Position:
        lit = 0
        for lamp in bits(lamps):
            lit |= self.scope[lamp]
        return Position(
            position.lamps | lamps, position.free & ~(lit | ruled_out), position.dark & ~lit
        )

    def lacking(self, position: Position, number: int) -> int:
        return self.wants[number] - (self.scope[number] & position.lamps).bit_count()


def check_marks(clues: Clues, marks: Marks) -> Progress:
    board = Board.of(clues.rows)
    position = board.marked(marks)
    broken = met = 0
    for lamp in bits(position.lamps):
        broken |= board.scope[lamp] & position.lamps & ~(1 << lamp)
    for number in bits(board.numbered):
        lacking = board.lacking(position, number)
        if lacking == 0:
            met |= 1 << number
        elif not 0 < lacking <= (board.scope[number] & position.free).bit_count():
            broken |= 1 << number
    return Progress(
        broken=board.squares(broken),
        met=board.squares(met),
        lit=board.squares(board.white & ~position.dark),
        solved=not broken and not position.dark and met == board.numbered,
    )
