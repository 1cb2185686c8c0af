"""Squares, and boards drawn as rows of characters."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from sapper.core.i18n import tr

Square = tuple[int, int]
"""(row, col), counted from 0 at the top left."""

Rows = tuple[str, ...]
"""A board with one character for each square."""

Run = tuple[int, int, str]
"""(row, col, marks): characters that lie side by side, from that square rightwards."""


@dataclass(frozen=True, slots=True)
class Grid:
    width: int
    height: int

    @classmethod
    def of(cls, rows: Sequence[str]) -> "Grid":
        return cls(len(rows[0]), len(rows))

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] < self.height and 0 <= square[1] < self.width

    def __iter__(self) -> Iterator[Square]:
        return product(range(self.height), range(self.width))

    def around(self, square: Square) -> list[Square]:
        """The neighbours of a square, diagonal ones included."""
        row, col = square
        return [
            (near_row, near_col)
            for near_row in range(max(row - 1, 0), min(row + 2, self.height))
            for near_col in range(max(col - 1, 0), min(col + 2, self.width))
            if near_row != row or near_col != col
        ]

    def beside(self, square: Square) -> list[Square]:
        """The neighbours that share a side with a square."""
        row, col = square
        steps = ((row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col))
        return [step for step in steps if step in self]

    def filled(self, mark: str) -> Rows:
        return (mark * self.width,) * self.height


def find(rows: Sequence[str], marks: str) -> list[Square]:
    """The squares that hold any of these marks, in reading order."""
    return [
        (row, col)
        for row, line in enumerate(rows)
        for col, mark in enumerate(line)
        if mark in marks
    ]


def tally(rows: Sequence[str], marks: str) -> int:
    """How many squares hold any of these marks."""
    board = "".join(rows).encode()
    return len(board) - len(board.translate(None, marks.encode()))


def to_runs(marks: Mapping[Square, str]) -> tuple[Run, ...]:
    """Packs changed squares, so that a flood of thousands is stored and sent as a few strings."""
    runs = []
    for row, col in sorted((row, col) for row, col in marks if (row, col - 1) not in marks):
        run: list[str] = []
        while mark := marks.get((row, col + len(run))):
            run.append(mark)
        runs.append((row, col, "".join(run)))
    return tuple(runs)


def changes(now: Rows, wanted: Rows) -> tuple[Run, ...]:
    """What to paint on one board to make it another."""
    return to_runs({(r, c): wanted[r][c] for r, c in Grid.of(now) if wanted[r][c] != now[r][c]})


def paint(rows: Rows, runs: Iterable[Run]) -> Rows:
    painted = list(rows)
    for row, col, marks in runs:
        painted[row] = painted[row][:col] + marks + painted[row][col + len(marks) :]
    return tuple(painted)


def to_bits(rows: Sequence[str], marks: str) -> int:
    """The squares with these marks as a bit set, so that one shift moves them all.

    A square's bit is its place in `" ".join(rows)`. The spare bits keep the rows apart.
    """
    digits = bytearray(b"0" * 256)
    for mark in marks:
        digits[ord(mark)] = ord("1")
    return int(" ".join(rows).encode().translate(digits)[::-1], 2)


def dilate(bits: int, width: int) -> int:
    """The squares of `to_bits` and their neighbours, which may lie off the board."""
    wide = bits | bits << 1 | bits >> 1
    return wide | wide << width + 1 | wide >> width + 1


def spell(square: Square) -> str:
    """A square in words, counted from 1."""
    return tr("row {row}, column {column}", row=square[0] + 1, column=square[1] + 1)
