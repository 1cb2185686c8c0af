"""Perfect play when few layouts are left: the click that goes on to win the most of them."""

import math

import numpy as np

from sapper.core.jit import Array, kernel
from sapper.solver.board import COVERED, NOWHERE, steps_around
from sapper.solver.count import Count
from sapper.solver.enumeration import MAX_SQUARES, list_layouts

_MINED = 9
"""What a square shows is one bit of 16, so that four squares are examined at a time."""
_EACH_LANE = 0x0001_0001_0001_0001
_NUMBERS = (1 << _MINED) - 1
_MEMO_FROM = 4

# The columns of the search's explicit stack, needed since Numba cannot cache a recursive kernel.
_FIRST, _END, _FLOOR, _BEST, _KEY, _TRIED, _CLICKS, _CURSOR, _SURVIVORS, _WON = range(10)


@kernel
def solve_endgame(
    board: Array, stride: int, counted: Count, most: int, budget: int
) -> tuple[int, float]:
    """The best square and its chance to win; NOWHERE past `most` layouts or the budget."""
    covered = len(counted.frontier.squares) + counted.frontier.interior
    if counted.log_layouts > math.log(most + 0.5) or covered > MAX_SQUARES:
        return NOWHERE, 0.0
    squares, index = np.empty(covered, np.int64), np.full(len(board), -1, np.int64)
    found = 0
    for at in range(len(board)):
        if board[at] == COVERED:
            squares[found], index[at] = at, found
            found += 1
    mined = list_layouts(counted, squares, round(math.exp(counted.log_layouts)))
    shows = np.zeros(mined.shape, np.int8)
    for layout in range(len(mined)):
        for square in range(covered):
            if mined[layout, square]:
                for step in steps_around(stride):
                    if index[squares[square] + step] >= 0:
                        shows[layout, index[squares[square] + step]] += 1
        for square in range(covered):
            if mined[layout, square]:
                shows[layout, square] = _MINED
    square, won = search(shows, budget)
    return (NOWHERE if square < 0 else int(squares[square])), won / len(shows)


@kernel
def search(shows: Array, budget: int) -> tuple[int, int]:
    """The best square and the layouts that it wins, given what each square shows in each layout.

    A click splits the layouts that survive it by the number shown. A frame's floor is what it
    must beat to matter to the frame above; if it cannot, it reports the floor.
    """
    total, squares = shows.shape
    packed, keys = np.zeros((total, (squares + 3) // 4), np.int64), np.empty(total, np.int64)
    members, spare, seed = np.arange(total), np.empty(total, np.int64), 1
    for layout in range(total):
        for square in range(squares):
            packed[layout, square >> 2] |= 1 << int(shows[layout, square]) + 16 * (square & 3)
        keys[layout] = 0
        for _ in range(2):
            seed = seed * 48271 % 2147483647
            keys[layout] = keys[layout] << 31 | seed
    memo_size = 64
    while memo_size < 16 * total:
        memo_size *= 2
    memo = np.zeros((memo_size, 2), np.int64)  # A key, and twice the wins plus 1 if exact.
    frames = np.zeros((squares + 2, 10), np.int64)
    clicks = np.zeros((squares + 2, squares), np.int64)
    tallies, starts = np.empty((2, packed.shape[1]), np.int64), np.empty(_MINED + 2, np.int64)

    depth, choice = 0, -1
    frames[0, _END] = total
    _init_frame(frames, clicks, depth, packed, members, tallies, squares)
    if frames[0, _CLICKS] == 0:  # Nothing can be learnt, so any square wins one layout.
        return 0, 1
    frames[0, _BEST] = 0
    while budget > 0:
        first, end, cursor = frames[depth, _FIRST], frames[depth, _END], frames[depth, _CURSOR]
        best, survivors, tried = (
            frames[depth, _BEST],
            frames[depth, _SURVIVORS],
            frames[depth, _TRIED],
        )
        upper_bound = frames[depth, _WON] + survivors - cursor
        if cursor < survivors and upper_bound > best:
            square, stop, key = clicks[depth, tried - 1] & 255, cursor, 0
            shown = shows[members[cursor], square]
            while stop < survivors and shows[members[stop], square] == shown:
                key ^= keys[members[stop]]
                stop += 1
            frames[depth, _CURSOR], floor = stop, best - upper_bound + stop - cursor
            known = memo[key & (memo_size - 1), 1] if memo[key & (memo_size - 1), 0] == key else 0
            if stop - cursor == 1:
                frames[depth, _WON] += 1
            elif known & 1 or 0 < known >> 1 <= floor:
                frames[depth, _WON] += known >> 1
            else:
                depth += 1
                frames[depth, _FIRST], frames[depth, _END] = cursor, stop
                frames[depth, _FLOOR], frames[depth, _KEY] = floor, key
                _init_frame(frames, clicks, depth, packed, members, tallies, squares)
                budget -= (stop - cursor + 8) * packed.shape[1]
            continue

        if upper_bound > best:
            best = frames[depth, _BEST] = upper_bound
            if depth == 0:
                choice = clicks[0, tried - 1] & 255
        if tried < frames[depth, _CLICKS] and end - first - (clicks[depth, tried] >> 8) > best:
            square = clicks[depth, tried] & 255
            _split(shows, square, members, first, end, spare, starts)
            frames[depth, _SURVIVORS] = end - (clicks[depth, tried] >> 8)
            frames[depth, _TRIED], frames[depth, _CURSOR], frames[depth, _WON] = tried + 1, first, 0
            budget -= end - first + 8
        elif depth == 0:
            return choice, best
        else:
            if end - first >= _MEMO_FROM:
                key, exact = frames[depth, _KEY], int(best > frames[depth, _FLOOR])
                memo[key & (memo_size - 1), 0], memo[key & (memo_size - 1), 1] = (
                    key,
                    2 * best + exact,
                )
            depth -= 1
            frames[depth, _WON] += best
    return -1, 0


@kernel
def _init_frame(
    frames: Array,
    clicks: Array,
    depth: int,
    packed: Array,
    members: Array,
    tallies: Array,
    squares: int,
) -> None:
    """Lists the clicks worth trying, safest first, each as 256 × the layouts lost + its square."""
    for word in range(packed.shape[1]):
        seen = losses = 0
        for member in range(frames[depth, _FIRST], frames[depth, _END]):
            lanes = packed[members[member], word]
            seen |= lanes
            losses += lanes >> _MINED & _EACH_LANE
        tallies[0, word], tallies[1, word] = seen, losses
    listed = 0
    for square in range(squares):
        numbers = tallies[0, square >> 2] >> 16 * (square & 3) & _NUMBERS
        if numbers & (numbers - 1):  # A square with one possible number gives no information.
            click = (tallies[1, square >> 2] >> 16 * (square & 3) & 0xFFFF) << 8 | square
            if click < 256:  # A safe one costs nothing, so no other need be tried.
                clicks[depth, 0], listed = click, 1
                break
            place = listed
            while place and clicks[depth, place - 1] > click:
                clicks[depth, place] = clicks[depth, place - 1]
                place -= 1
            clicks[depth, place] = click
            listed += 1
    frames[depth, _CLICKS], frames[depth, _BEST] = listed, max(frames[depth, _FLOOR], 1)
    for column in (_TRIED, _CURSOR, _SURVIVORS, _WON):
        frames[depth, column] = 0


@kernel
def _split(
    shows: Array, square: int, members: Array, first: int, end: int, spare: Array, starts: Array
) -> None:
    """Sorts a run of layouts by what a square shows in them, mines last."""
    for shown in range(len(starts)):
        starts[shown] = 0
    for member in range(first, end):
        spare[member] = members[member]
        starts[shows[members[member], square] + 1] += 1
    starts[0] = first
    for shown in range(1, len(starts)):
        starts[shown] += starts[shown - 1]
    for member in range(first, end):
        shown = shows[spare[member], square]
        members[starts[shown]] = spare[member]
        starts[shown] += 1
