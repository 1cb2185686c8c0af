"""The course of a compiled game: the passing of turns, and every roll."""

import numpy as np

from sapper.core.jit import Array, as_int, kernel
from sapper.minefield.bot.engine import (
    ALL_HOME,
    BOARD_LENGTH,
    GOAL,
    SECOND,
    SQUARES,
    STOP,
    detonate,
    face_for,
    legal_moves,
    moved,
    progress,
    sift,
    survey,
    turn_table,
)


@kernel
def new_game(seed: int, goal: int, scratch: Array) -> tuple[Array, int, int]:
    """The board, markers and dice. It seeds this thread's dice for the whole game."""
    np.random.seed(seed)
    board = np.zeros(BOARD_LENGTH, np.int64)
    for square in range(SQUARES):
        board[square] = np.random.randint(0, 6)
    board[GOAL] = goal
    survey(board)
    return board, ALL_HOME, sift(board, as_int(ALL_HOME), _roll(3), scratch)


@kernel
def _roll(count: int) -> int:
    dice = 0
    for _ in range(count):
        dice += 1 << 2 * np.random.randint(0, 6)
    return dice


@kernel
def advance(board: Array, markers: int, dice: int, move: int, scratch: Array) -> tuple[int, int]:
    """The markers and dice after a move or STOP. A side with no dice must still STOP."""
    if move != STOP:
        markers = moved(board, markers, move)
        dice += _roll(1) - (1 << 2 * face_for(board, move))
        return markers, sift(board, markers, dice, scratch)
    if board[SECOND]:
        fresh = np.empty(SQUARES, np.int64)
        for square in range(SQUARES):
            fresh[square] = np.random.randint(0, 6)
        markers = detonate(board, markers, np.random.randint(0, 8), fresh)
    markers = turn_table(board, markers)
    return markers, sift(board, markers, _roll(3), scratch)


@kernel
def list_options(
    board: Array, markers: int, dice: int, moves: Array
) -> list[tuple[int, int, bool]]:
    """Lists the legal moves in `moves`, and describes each as `instinct.Option` does."""
    options = []
    for listed in range(legal_moves(board, markers, dice, moves)):
        after, rows, setback = moved(board, markers, moves[listed]), 0, 0
        for marker in range(8):
            before, now = markers >> 6 * marker & 63, after >> 6 * marker & 63
            change = progress(now, marker >> 2) - progress(before, marker >> 2)
            rows, setback = (rows + change, setback) if marker < 4 else (rows, setback - change)
        options.append((rows, setback, moves[listed] & 63 > SQUARES))
    return options
