"""The network's sparse input: a position's active features, each the index of a row of weights.

No feature names a face or tells left from right, because all that matters is which faces match.
"""

import numpy as np

from sapper.core.jit import Array, kernel
from sapper.minefield.bot.engine import (
    FROZEN,
    GOAL,
    HOME,
    MOBILITY,
    MOBILITY_GRADES,
    MOVES_SECOND,
    OFF,
    SQUARES,
    candidate_moves,
    face_for,
    in_hand,
    place,
    progress,
    squares_of,
)

# The families of features for one side. Each size is the product of its parts' ranges.
_SIZES = (
    2 * 4 * 8,  # the game's length; a marker's rank in its team; its progress
    6 * 3 * 6,  # for a marker on the board, by row: how far from the edge; the faces it could use
    6 * MOBILITY_GRADES * 4,  # its mobility; the dice in hand
    6 * 5 * 3 * 2,  # the nearest foe's distance; ahead, level or behind; whether that foe can land
    6 * 3 * 2 * 2,  # the foes within two steps; a foe at Home; whether the Detonator is next
    6 * 3 * 3 * 2,  # friends and foes that would blow up with it; whether the Detonator is next
    6 * 5 * 2 * 4,  # what lies ahead; a die in hand for it; the step after that
    7 * 3 * 3,  # for a face: its best gain; the markers that can use it; dice in hand that show it
    7 * 4 * 2,  # usable faces; the dice in hand; whether the Detonator is next
    7 * 7,  # usable faces; those that gain ground
    7 * 7,  # usable faces; those that two markers can use
    5 * 7,  # markers at Home; the faces that let one enter
    2 * 29,  # the game's length; the team's progress
)
(
    _RANK,
    _EDGE,
    _MOBILITY,
    _NEAREST_FOE,
    _FOES_NEAR,
    _BLAST,
    _AHEAD,
    _FACE,
    _HAND,
    _GAINING,
    _DOUBLED,
    _ENTRY,
    _TOTAL,
    _PER_SIDE,
) = np.cumsum((0, *_SIZES)).tolist()

FEATURES, MAX_ACTIVE = 2 * _PER_SIDE, 2 * (4 * 7 + 6 + 5)
_GAIN_GRADES = np.array([1, 2, 3, 4, 4, 5, 5, 5, 6])
"""For a gain of −1 to 6 rows, and for leaving the board. 0 is for a face with no move."""
_BITS = np.array([mask.bit_count() for mask in range(64)])


def progress_feature(side: int, short: int, total: int) -> int:
    return int(side * _PER_SIDE + _TOTAL + short * 29 + total)


@kernel
def list_features(
    board: Array, markers: int, kept: int, hand: int, features: Array, moves: Array
) -> int:
    """Lists the active features, and returns how many.

    The mover has `hand` dice: those `kept`, and one being rerolled. With none the turn is over.
    """
    found, short, second = 0, int(board[GOAL] < 4), board[MOVES_SECOND]
    for side in range(2):
        base, dice = side * _PER_SIDE, 0 if side else kept
        friends, foes = squares_of(markers, side), squares_of(markers, 1 - side)

        # Eight bits a marker for the faces that it can use, and four a face for the best gain.
        faces_of = gains = 0
        for listed in range(candidate_moves(board, markers, side, moves)):
            marker, target = moves[listed] >> 6, moves[listed] & 63
            face, row = face_for(board, moves[listed]), progress(target, side)
            gain = row - progress(place(markers, marker), side)
            gain += (6 - row) * (foes >> target & 1) + 6 * int(target == OFF)
            faces_of |= 1 << 8 * (marker & 3) + face
            gains += max(_GAIN_GRADES[gain + 1] - (gains >> 4 * face & 15), 0) << 4 * face
        usable = gaining = doubled = 0
        for face in range(6):
            users = (faces_of >> face & 0x01010101) * 0x01010101 >> 24 & 7
            grade = gains >> 4 * face & 15
            feature = (grade * 3 + max(min(users, 3) - 1, 0)) * 3 + in_hand(dice, face)
            features[found + face] = base + _FACE + feature
            usable += int(users > 0)
            doubled += int(users > 1)
            gaining += int(grade > 2)
        features[found + 6] = base + _HAND + (usable * 4 + hand) * 2 + second
        features[found + 7] = base + _GAINING + usable * 7 + gaining
        features[found + 8] = base + _DOUBLED + usable * 7 + doubled
        found += 9

        home = entries = total = 0
        for marker in range(4 * side, 4 * side + 4):
            at, own_faces = place(markers, marker), faces_of >> 8 * (marker & 3) & 63
            gained, rank = progress(at, side), 0
            nearest, bearing, close, foe_home, friends_on_face, foes_on_face = 5, 1, 0, 0, 0, 0
            for other in range(8):
                there = place(markers, other)
                same_face = int(at < SQUARES and there < SQUARES and board[there] == board[at])
                if other >> 2 == side:
                    rank += int(8 * progress(there, side) + other > 8 * gained + marker)
                    friends_on_face += same_face * int(other != marker)
                elif there < SQUARES:
                    ahead = progress(there, side) - gained
                    distance = abs(ahead) + abs(there % 6 - at % 6)
                    foes_on_face, close = foes_on_face + same_face, close + int(distance <= 2)
                    if distance < nearest:
                        nearest, bearing = distance, 1 + int(ahead > 0) - int(ahead < 0)
                else:
                    foe_home |= int(there == HOME)
            features[found] = base + _RANK + (short * 4 + rank) * 8 + gained
            found, total = found + 1, total + gained
            if at == HOME:
                home, entries = home + 1, entries | own_faces
            if at >= SQUARES:
                continue

            row, inset, safe = gained - 1, min(at % 6, 5 - at % 6), board[FROZEN] >> at & 1
            mobility = board[MOBILITY + side * SQUARES + at]
            threat = ((row * 5 + nearest - 1) * 3 + bearing) * 2 + safe
            sharing = (row * 3 + min(friends_on_face, 2)) * 3 + min(foes_on_face, 2)
            features[found] = base + _EDGE + (row * 3 + inset) * 6 + _BITS[own_faces]
            features[found + 1] = base + _MOBILITY + (row * MOBILITY_GRADES + mobility) * 4 + hand
            features[found + 2] = base + _NEAREST_FOE + threat
            features[found + 3] = (
                base + _FOES_NEAR + ((row * 3 + min(close, 2)) * 2 + foe_home) * 2 + second
            )
            features[found + 4] = base + _BLAST + sharing * 2 + second

            step = -6 if side else 6
            way, face, then = 4, 0, 0
            if row < 5:
                to, beyond = at + step, at + 2 * step
                way = (
                    1 if board[FROZEN] >> to & 1 else 2 * (friends >> to & 1) + 3 * (foes >> to & 1)
                )
                face, next_face = board[to], board[beyond] if row < 4 else 0
                if row == 4 or not (board[FROZEN] | friends) >> beyond & 1:
                    then = 1 if next_face == face else 2 + int(in_hand(dice, next_face) > 0)
            ready = int(in_hand(dice, face) > 0)
            features[found + 5] = base + _AHEAD + ((row * 5 + way) * 2 + ready) * 4 + then
            found += 6
        features[found] = base + _ENTRY + home * 7 + _BITS[entries]
        features[found + 1] = base + _TOTAL + short * 29 + total
        found += 2
    return found
