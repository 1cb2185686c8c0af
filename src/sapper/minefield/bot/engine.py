"""A compiled copy of the rules, for search and training. A property test checks that they agree.

Squares are numbered from the mover's side, as `6 × rows gained + column`. A face is 0 to 5.
A *board* is an array of the 36 faces and four more items. *Markers* and *dice* are
packed into an integer each, so that a search copies nothing.
"""

import numpy as np

from sapper.core.jit import Array, as_int, kernel

SQUARES, HOME, OFF = 36, 36, 37
FROZEN, MOVES_SECOND, GOAL, MOBILITY = 36, 37, 38, 39
"""Indices into a board: the mask of frozen squares; 1 if the Detonator follows this turn; the
markers needed to win; and for each side and square, the rows that one die gains on average."""
BOARD_LENGTH = MOBILITY + 2 * SQUARES
MOBILITY_GRADES = 8

ALL_HOME = sum(HOME << 6 * marker for marker in range(8))
"""Six bits for each marker. The mover's are 0 to 3, and the foe's 4 to 7."""
MAX_MOVES = 24
"""A move is `64 × marker + target`."""
STOP = -1


@kernel
def place(markers: int, marker: int) -> int:
    return markers >> 6 * marker & 63


@kernel
def put(markers: int, marker: int, square: int) -> int:
    return markers & ~(63 << 6 * marker) | square << 6 * marker


@kernel
def mirrored(square: int) -> int:
    """The same square as the other side numbers it."""
    return square if square >= SQUARES else 30 - square + 2 * (square % 6)


@kernel
def progress(square: int, side: int) -> int:
    if square >= SQUARES:
        return 0 if square == HOME else 7
    return 6 - square // 6 if side else square // 6 + 1


@kernel
def squares_of(markers: int, side: int) -> int:
    mask = 0
    for marker in range(4 * side, 4 * side + 4):
        mask |= 1 << place(markers, marker)
    return mask & (1 << SQUARES) - 1


@kernel
def has_won(board: Array, markers: int) -> bool:
    off = 0
    for marker in range(4):
        off += int(place(markers, marker) == OFF)
    return bool(off >= board[GOAL])


@kernel
def face_for(board: Array, move: int) -> int:
    return 0 if move & 63 == OFF else int(board[move & 63])


@kernel
def in_hand(dice: int, face: int) -> int:
    """How many of the dice show a face. `dice` holds that count in two bits for each face."""
    return dice >> 2 * face & 3


@kernel
def candidate_moves(board: Array, markers: int, side: int, moves: Array) -> int:
    """Lists every move that the right die would allow a side, and returns how many."""
    blocked, found, entering = board[FROZEN] | squares_of(markers, side), 0, False
    for marker in range(4 * side, 4 * side + 4):
        at = place(markers, marker)
        if at == HOME and not entering:
            entering = True
            for target in range(30 * side, 30 * side + 6):
                moves[found] = marker << 6 | target
                found += 1 - (blocked >> target & 1)
        elif at < SQUARES:
            for target in (at + 6, at - 6, at + 1 if at % 6 < 5 else -1, at - 1 if at % 6 else -1):
                if 0 <= target < SQUARES:
                    moves[found] = marker << 6 | target
                    found += 1 - (blocked >> target & 1)
            if progress(at, side) == 6:
                moves[found] = marker << 6 | OFF
                found += 1
    return found


@kernel
def legal_moves(board: Array, markers: int, dice: int, moves: Array) -> int:
    found = 0
    for listed in range(candidate_moves(board, markers, as_int(0), moves)):
        if in_hand(dice, face_for(board, moves[listed])):
            moves[found] = moves[listed]
            found += 1
    return found


@kernel
def usable_dice(board: Array, markers: int, dice: int, moves: Array) -> int:
    """The dice that have a move. `moves` is scratch space."""
    usable = 0
    for listed in range(candidate_moves(board, markers, as_int(0), moves)):
        usable |= 3 << 2 * face_for(board, moves[listed])
    return dice & usable


@kernel
def moved(board: Array, markers: int, move: int) -> int:
    target = move & 63
    markers = put(markers, move >> 6, target)
    for foe in range(4, 8):
        if target < SQUARES and place(markers, foe) == target:
            taken = board[FROZEN]
            for marker in range(8):
                taken |= 1 << place(markers, marker)
            sent_to, nearest = HOME, 6
            for col in range(6):
                if not taken >> 30 + col & 1 and abs(col - target % 6) < nearest:
                    sent_to, nearest = 30 + col, abs(col - target % 6)
            markers = put(markers, foe, sent_to)
    return markers


@kernel
def detonate(board: Array, markers: int, face: int, fresh: Array) -> int:
    """Blows up the squares that show a face, and refills each from its own entry of `fresh`."""
    board[FROZEN] = 0
    for square in range(SQUARES):
        if board[square] == face:
            board[square] = fresh[square]
            board[FROZEN] |= 1 << square
    for marker in range(8):
        if board[FROZEN] >> place(markers, marker) & 1:
            markers = put(markers, marker, HOME)
    return markers


@kernel
def switch_sides(board: Array, markers: int) -> int:
    """Makes the other side the mover."""
    frozen = turned = 0
    for square in range(SQUARES):
        frozen |= (board[FROZEN] >> square & 1) << mirrored(square)
        if square < SQUARES // 2:
            board[square], board[mirrored(square)] = board[mirrored(square)], board[square]
    board[FROZEN], board[MOVES_SECOND] = frozen, 1 - board[MOVES_SECOND]
    for marker in range(8):
        turned |= mirrored(place(markers, marker)) << 6 * (marker ^ 4)
    fill_mobility(board)
    return turned


@kernel
def fill_mobility(board: Array) -> None:
    """Fills in MOBILITY: the rows that a lone marker gains on average with one die, graded."""
    value, best = np.empty(SQUARES), np.empty(6)
    for side in range(2):
        for square in range(SQUARES):
            value[square] = progress(square, side)
        for _ in range(3):
            for back in range(SQUARES):
                at = back if side else SQUARES - 1 - back
                here = progress(at, side)
                for face in range(6):
                    best[face] = 8 if face == 0 and here == 6 else here
                for to in (at + 6, at - 6, at + 1 if at % 6 < 5 else -1, at - 1 if at % 6 else -1):
                    if 0 <= to < SQUARES and not board[FROZEN] >> to & 1:
                        best[board[to]] = max(best[board[to]], value[to])
                value[at] = (best[0] + best[1] + best[2] + best[3] + best[4] + best[5]) / 6
        for square in range(SQUARES):
            grade = int((value[square] - progress(square, side)) * 18)
            board[MOBILITY + side * SQUARES + square] = min(grade, MOBILITY_GRADES - 1)
