"""ZiNi: how many clicks a layout takes with flags and chords, for someone who knows it.

It is a greedy estimate, not the true minimum. A *unit* is an opening, or a number that touches
none. A square's *premium* is the clicks that a chord on it would save: the uncleared units in its
3×3 block, less the flags it needs, the chord itself, and a click if the square is still covered.

This is plain Python, because it runs as a game ends and must not wait for the compiler.
"""

from heapq import heapify, heappop, heappush

from sapper.core.grid import Rows
from sapper.solver.layout import MINE, NUMBERS, Layout

_BORDER = " "
_NEVER = -99
_COSTS = {MINE: _NEVER, _BORDER: _NEVER} | {number: -int(number) - 2 for number in NUMBERS}
"""By its mark, the premium of a covered square before any unit is counted."""


def zini(layout: Layout, seen: Rows | None = None) -> int:
    """For the whole board, or for what is left to clear of a position."""
    board = _Board(layout)
    if seen:
        board.resume(_by_columns(seen))
    return board.clear()


def _by_columns(rows: Rows) -> str:
    """One column after another, which is the order that settles ties, with a border all round."""
    edge = _BORDER * len(rows)
    columns = (edge, *map("".join, zip(*rows, strict=True)), edge)
    return "".join(_BORDER + column + _BORDER for column in columns)


class _Board:
    """A square is its index in `_by_columns`."""

    def __init__(self, layout: Layout) -> None:
        stride = layout.height + 2
        self._block = [col * stride + row for col in (-1, 0, 1) for row in (-1, 0, 1)]
        self._marks = _by_columns(layout.rows)
        self._premiums = [_COSTS[mark] for mark in self._marks]
        self._covered = [mark in NUMBERS for mark in self._marks]
        self._unflagged = [mark == MINE for mark in self._marks]
        self._openings: dict[int, set[int]] = {}
        """By each zero, the squares of its opening."""
        self._lone = {at for at, safe in enumerate(self._covered) if safe}
        """The numbers that are in no opening."""
        for at, mark in enumerate(self._marks):
            if mark == "0" and at not in self._openings:
                self._add_opening(at)
        premiums = self._premiums
        for at in self._lone:
            for step in self._block:
                premiums[at + step] += 1
        self._queue = [(-premium, at) for at, premium in enumerate(premiums) if premium >= 0]
        """Candidates for a chord. One whose premium has fallen is put right when it comes up."""
        heapify(self._queue)

    def resume(self, seen: str) -> None:
        """Takes over a position. Part of an opening may be open, if a flag stopped the flood."""
        openings = self._openings
        unfinished = {id(area) for zero, area in openings.items() if seen[zero] != "0"}
        for at, mark in enumerate(seen):
            if mark in "FX" and self._unflagged[at]:
                self._flag(at)
            elif mark in NUMBERS and self._covered[at] and id(openings.get(at)) not in unfinished:
                self._open(at)

    def clear(self) -> int:
        """Chords while that saves clicks, and otherwise clicks the first uncleared unit."""
        clicks = 0
        for unit in sorted([*self._lone, *self._openings]):
            while (best := self._best_chord()) is not None:
                clicks += self._chord(best)
            if self._covered[unit]:
                self._open(unit)
                clicks += 1
        return clicks

    def _add_opening(self, first: int) -> None:
        area, zeros = {first}, [first]
        for zero in zeros:
            self._openings[zero] = area
            for step in self._block:
                if (near := zero + step) not in area:
                    area.add(near)
                    if self._marks[near] == "0":
                        zeros.append(near)
        self._lone -= area
        for at in area:
            self._premiums[at] += 1

    def _best_chord(self) -> int | None:
        while self._queue:
            negated, at = heappop(self._queue)
            if self._premiums[at] == -negated:
                return at
            self._offer(at)
        return None

    def _offer(self, at: int) -> None:
        if self._premiums[at] >= 0:
            heappush(self._queue, (-self._premiums[at], at))

    def _chord(self, at: int) -> int:
        """Returns the clicks that it took."""
        clicks = 1 + self._covered[at]
        for step in self._block:
            if self._covered[near := at + step]:
                self._open(near)
            elif self._unflagged[near]:
                self._flag(near)
                clicks += 1
        return clicks

    def _flag(self, at: int) -> None:
        self._unflagged[at] = False
        for step in self._block:
            self._premiums[at + step] += 1
            self._offer(at + step)

    def _open(self, at: int) -> None:
        premiums, covered = self._premiums, self._covered
        if area := self._openings.get(at):
            for near in area:  # Each loses a unit, and one that was covered also saves its click.
                premiums[near] -= not covered[near]
                covered[near] = False
            return
        covered[at] = False
        premiums[at] += 1
        if at in self._lone:
            for step in self._block:
                premiums[at + step] -= 1
        else:
            self._offer(at)
