"""A whole game on the compiled rules: dealing, rolling and passing the turn."""

import numpy as np

from sapper.core.jit import Array, as_int, kernel
from sapper.minefield.bot.engine import (
    ALL_HOME,
    BOARD_LENGTH,
    GOAL,
    MOVES_SECOND,
    SQUARES,
    STOP,
    detonate,
    face_for,
    fill_mobility,
    legal_moves,
    moved,
    progress,
    switch_sides,
    usable_dice,
)


@kernel
def new_game(seed: int, goal: int, scratch: Array) -> tuple[Array, int, int]:
    """The board, markers and dice. It seeds this thread's dice for the whole game."""
    np.random.seed(seed)
    board = np.zeros(BOARD_LENGTH, np.int64)
    for square in range(SQUARES):
        board[square] = np.random.randint(0, 6)
    board[GOAL] = goal
    fill_mobility(board)
    return board, ALL_HOME, usable_dice(board, as_int(ALL_HOME), _roll(3), scratch)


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
        return markers, usable_dice(board, markers, dice, scratch)
    if board[MOVES_SECOND]:
        fresh = np.empty(SQUARES, np.int64)
        for square in range(SQUARES):
            fresh[square] = np.random.randint(0, 6)
        markers = detonate(board, markers, np.random.randint(0, 8), fresh)
    markers = switch_sides(board, markers)
    return markers, usable_dice(board, markers, _roll(3), scratch)


@kernel
def move_effects(
    board: Array, markers: int, dice: int, moves: Array
) -> list[tuple[int, int, bool]]:
    """Lists the legal moves in `moves`, and returns a `heuristic.MoveEffect` for each."""
    effects = []
    for listed in range(legal_moves(board, markers, dice, moves)):
        after, rows, setback = moved(board, markers, moves[listed]), 0, 0
        for marker in range(8):
            before, now = markers >> 6 * marker & 63, after >> 6 * marker & 63
            change = progress(now, marker >> 2) - progress(before, marker >> 2)
            rows, setback = (rows + change, setback) if marker < 4 else (rows, setback - change)
        effects.append((rows, setback, moves[listed] & 63 > SQUARES))
    return effects
