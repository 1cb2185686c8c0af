"""Plays a layout by local logic, and moves a mine or two wherever that gets stuck."""

import numpy as np

from sapper.core.jit import Array, kernel
from sapper.solver.local import (
    COVERED,
    COVERED_BITS,
    FLAGGED,
    MARGIN,
    MINE,
    MINES_LEFT,
    NEED,
    OPEN,
    OUTSIDE,
    PLANES,
    SQUARES_LEFT,
    STATE,
    STRIDE,
    TOTALS,
    popcount,
    resolve,
    solve_queued,
    update_neighbours,
)

_WORD = 2**32 - 1


@kernel
def _random_below(rng_state: Array, below: int) -> int:
    """Marsaglia's xorshift128, in words so short that plain Python gives the same draws."""
    mixed = rng_state[0] ^ (rng_state[0] << 11) & _WORD
    rng_state[0], rng_state[1], rng_state[2] = rng_state[1], rng_state[2], rng_state[3]
    rng_state[3] ^= rng_state[3] >> 19 ^ mixed ^ mixed >> 8
    return int(rng_state[3] * below >> 32)


@kernel
def _touches(stride: int, one: int, other: int) -> bool:
    gap = abs(one - other)
    return bool(gap <= 1 or abs(gap - stride) <= 1)


@kernel
def scatter(board: Array, width: int, first: int, mines: int, rng_state: Array) -> None:
    """Lays mines evenly, clear of the first click and its neighbours."""
    stride = board[TOTALS, STRIDE] = width + 2 * MARGIN
    places = 0
    for square in range(MARGIN * stride, board.shape[1] - MARGIN * stride):
        if MARGIN <= square % stride < MARGIN + width:
            board[STATE, square] = COVERED
            places += not _touches(stride, square, first)
    for square in range(board.shape[1]):
        if board[STATE, square] == COVERED and not _touches(stride, square, first):
            board[MINE, square] = _random_below(rng_state, places) < mines
            mines -= board[MINE, square]
            places -= 1


@kernel
def _cover_all(board: Array) -> None:
    stride = board[TOTALS, STRIDE]
    for plane in range(NEED, PLANES):
        for square in range(board.shape[1]):
            board[plane, square] = 0
    board[TOTALS, STRIDE] = stride
    for square in range(board.shape[1]):
        if board[STATE, square] != OUTSIDE:
            board[STATE, square] = COVERED
    for square in range(board.shape[1]):
        if board[STATE, square] == COVERED:
            update_neighbours(board, square, board[MINE, square], 1)


@kernel
def _cheapest_repair(board: Array, fill: bool, rng_state: Array) -> int:
    """A stuck number whose covered neighbours are nearest to all mines (or to all clear).

    Where mines wall in every number, it is one of that wall.
    """
    best, least = 0, 1 << 30
    for square in range(board.shape[1]):
        if board[COVERED_BITS, square] and board[STATE, square] != OUTSIDE:
            if board[STATE, square] == OPEN:
                need = board[NEED, square]
                moves = popcount(board[COVERED_BITS, square]) - need if fill else need
            elif board[STATE, square] == FLAGGED:
                moves = 9
            else:
                continue
            cost = moves * 1024 + _random_below(rng_state, 1024)
            if cost < least:
                best, least = square, cost
    return best


@kernel
def _swap(board: Array, square: int, avoided: int, first: int, rng_state: Array) -> int:
    """Trades a square's content with one that does not touch `avoided`, a covered one if possible.

    Returns the state of that square, or OUTSIDE if there is none.
    """
    stride = board[TOTALS, STRIDE]
    best, least = 0, 1 << 30
    for other in range(board.shape[1]):
        if board[STATE, other] == OUTSIDE or board[MINE, other] == board[MINE, square]:
            continue
        if not _touches(stride, other, avoided) and not _touches(stride, other, first):
            cost = _random_below(rng_state, 1 << 20) + (board[STATE, other] != COVERED) * (1 << 20)
            if cost < least:
                best, least = other, cost
    if best:
        for changed in (square, best):
            board[MINE, changed] ^= 1
            update_neighbours(board, changed, 2 * board[MINE, changed] - 1, 0)
    return int(board[STATE, best])


@kernel
def play_and_repair(board: Array, first: int, crowding: float, rng_state: Array) -> bool:
    """Plays once from the first click. True if it won with no repair.

    Clearing a number's neighbours pushes mines ahead of the player, and filling them draws mines
    back. It fills when the covered part is `crowding` times as dense as the whole board, or
    the mines would end up in a wall.
    """
    _cover_all(board)
    limit = crowding * board[TOTALS, MINES_LEFT] / max(1, board[TOTALS, SQUARES_LEFT] - 9)
    resolve(board, first)
    unrepaired = True
    while not solve_queued(board):
        unrepaired = False
        crowded = board[TOTALS, MINES_LEFT] > limit * board[TOTALS, SQUARES_LEFT]
        # Not every time, or a wall that one pass breaks would be rebuilt by the next.
        fill = crowded and _random_below(rng_state, 6) > 0
        stuck = _cheapest_repair(board, fill, rng_state)
        if board[STATE, stuck] == FLAGGED:
            _swap(board, stuck, first, first, rng_state)
            return False
        still_valid = True
        for near in range(9):
            square = stuck + (near // 3 - 1) * board[TOTALS, STRIDE] + near % 3 - 1
            if board[STATE, square] == COVERED and board[MINE, square] != fill:
                still_valid &= _swap(board, square, stuck, first, rng_state) == COVERED
        if not still_valid:  # A resolved square changed, so the deductions from it are invalid.
            return False
    return unrepaired


def empty_board(width: int, height: int) -> Array:
    return np.zeros((PLANES, (width + 2 * MARGIN) * (height + 2 * MARGIN)), np.int64)
