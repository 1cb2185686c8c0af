"""No-guess layouts of a chosen grade, found by dealing again, and then by moving single mines.

A *moment* is a point where the grade below gets stuck. All that can be proved is settled before
the next is counted.
"""

import random
import time
from contextlib import suppress
from math import inf
from typing import NamedTuple

from sapper.core.grid import Grid, Square
from sapper.solver import noguess
from sapper.solver.bit_logic import BitGrid, each_bit
from sapper.solver.errors import NoLayoutError, TooHardError
from sapper.solver.grades import Grade, moments_needed
from sapper.solver.layout import Layout

_REDEALS = 100
"""How many deals are tried for each moment, before single moves take over."""
_PATIENCE = 20
"""How many moves in a row may fail to beat a deal's best score before it is thrown away."""
_SETBACK = 2.0
"""The mean loss of score, in squares, that a move may cause and still be kept."""
_FAR_SHARE = 0.3
"""The share of moves that may take a mine any distance. Short ones keep the density even."""


class _Position(NamedTuple):
    unknown: int
    moments: int
    """How often the grade's hardest logic has been needed so far."""


def lay(
    grid: Grid,
    mines: int,
    first: Square,
    rng: random.Random,
    grade: Grade,
    seconds: float = noguess.DEADLINE_SECONDS,
) -> Layout:
    """A layout of this grade that opens at `first`, or NoLayoutError."""
    deadline, opening = time.monotonic() + seconds, {first, *grid.around(first)}
    places = [square for square in grid if square not in opening]
    if grade == "easy" and mines == grid.width * grid.height - 1:  # The first click wins.
        return Layout(grid.width, grid.height, frozenset(grid) - {first})
    if mines > len(places):
        raise NoLayoutError.because("no_room", row=first[0] + 1, column=first[1] + 1)
    search = _Search(board := BitGrid(grid), first, grade, rng, deadline)
    while not search.out_of_time():
        dealt = sum(map(board.bit, rng.sample(places, mines)))
        with suppress(TooHardError):
            if (found := search.improve(dealt)) is not None:
                mined = frozenset(square for square in places if found & board.bit(square))
                return Layout(grid.width, grid.height, mined)
    raise NoLayoutError.because(
        f"no_{grade}", width=grid.width, height=grid.height, mines=mines, seconds=seconds
    )


class _Search:
    """A layout must be won with no use of the mine counter, and keep its grade with full use."""

    def __init__(
        self, board: BitGrid, first: Square, grade: Grade, rng: random.Random, deadline: float
    ) -> None:
        self._board, self._grade, self._rng, self._deadline = board, grade, rng, deadline
        self._area = board.squares.bit_count()
        self._needed = moments_needed(grade, self._area)
        self._movable = board.squares & ~board.near(board.bit(first))
        self._start = _Position(board.squares & ~board.bit(first), 0)

    def improve(self, mines: int) -> int | None:
        """Turns a deal into a layout of the grade. None if this deal leads nowhere."""
        mines = self._gather_moments(mines)
        game = self._play(mines, [self._start])
        best, failures = self._score(game[-1]), 0
        while game[-1].unknown & ~mines:
            if failures > _PATIENCE or self.out_of_time():
                return None
            moved = self._choose_move(mines, game[-1].unknown)
            tried = self._play(mines ^ moved, self._before(moved, mines, game))
            score = self._score(tried[-1])
            if score >= self._score(game[-1]) - self._rng.expovariate(1 / _SETBACK):
                mines, game = mines ^ moved, tried
            best, failures = (score, 0) if score > best else (best, failures + 1)
        if game[-1].moments < self._needed:
            return None
        counted = self._play(mines, [self._start], until=self._needed, counting=True)
        return mines if counted[-1].moments >= self._needed else None

    def out_of_time(self) -> bool:
        return time.monotonic() >= self._deadline

    def _gather_moments(self, mines: int) -> int:
        """Deals the part that no open number touches again and again, for one moment at a time."""
        position, free = self._start, self._movable
        for wanted in range(1, self._needed + 1):
            places, count = list(each_bit(free)), (free & mines).bit_count()
            room = self._area * (self._needed - wanted) / (self._needed + 1)
            for _ in range(_REDEALS):
                if self.out_of_time():
                    return mines
                dealt = mines & ~free | sum(self._rng.sample(places, count))
                game = self._play(dealt, [position], until=wanted, room=room)
                if game[-1].moments == wanted and game[-1].unknown.bit_count() >= room:
                    break
            else:
                return mines
            mines, position = dealt, game[-1]
            free &= ~self._board.near(self._board.squares & ~(game[-2].unknown | mines))
        return mines

    def _play(
        self,
        mines: int,
        game: list[_Position],
        until: float = inf,
        room: float = 0,
        counting: bool = False,
    ) -> list[_Position]:
        """Extends a game until it is won, is stuck, has `until` moments or lacks `room`."""
        board, (unknown, moments) = self._board, game[-1]
        while unknown & ~mines and moments < until and unknown.bit_count() >= room:
            if counting and not unknown & mines:  # Opening the rest is easy at any grade.
                break
            proved = board.by_singles(mines, unknown)
            if not proved and self._grade != "easy":
                proved = board.by_pairs(mines, unknown)
                moments += bool(proved) and self._grade == "medium"
            if not proved and self._grade == "hard":
                proved = (board.by_counting if counting else board.by_all_numbers)(mines, unknown)
                if not proved & ~mines:
                    break
                moments += 1
            if not proved:
                break
            unknown ^= proved
            game.append(_Position(unknown, moments))
        return game

    def _before(self, moved: int, mines: int, game: list[_Position]) -> list[_Position]:
        """The part of a game in which no number that the move changes was open yet."""
        changed, end = self._board.near(moved) & ~mines | moved, len(game)
        while end > 1 and changed & ~game[end - 1].unknown:
            end -= 1
        return game[:end]

    def _score(self, position: _Position) -> float:
        """Moments count most. While some are missing, play is held back to leave room for them."""
        known = self._area - position.unknown.bit_count()
        if position.moments >= self._needed:
            return self._needed * self._area + known
        pace = self._area * (position.moments + 1) / (self._needed + 1)
        return position.moments * self._area - abs(known - pace)

    def _choose_move(self, mines: int, unknown: int) -> int:
        """A square where play is stuck and one to trade contents with, or 0 if there is none."""
        near = self._board.near
        frontier = near(self._board.squares & ~(unknown | mines)) & unknown
        walled_in = not frontier & ~mines
        square = self._pick((near(unknown & ~mines) if walled_in else frontier) & self._movable)
        others = self._movable & (~mines if square & mines else mines)
        if self._rng.random() > _FAR_SHARE:
            others = others & near(near(square)) or others
        elif self._rng.random() > _FAR_SHARE:
            others = others & unknown or others
        return square | self._pick(others) if square and others else 0

    def _pick(self, bits: int) -> int:
        return self._rng.choice(list(each_bit(bits))) if bits else 0
