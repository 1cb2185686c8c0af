"""The chance of winning after each choice: by the network alone, or one reroll further on."""

import math
from typing import NamedTuple

import numpy as np

from sapper.core.jit import Array, as_int, kernel
from sapper.minefield.bot.engine import (
    MAX_MOVES,
    STOP,
    face_for,
    has_won,
    in_hand,
    legal_moves,
    moved,
    usable_dice,
)
from sapper.minefield.bot.features import MAX_ACTIVE, list_features
from sapper.minefield.bot.network import HIDDEN_1, HIDDEN_2, evaluate


class SearchBuffers(NamedTuple):
    """The weights, and space to work in. It serves one thread."""

    weights: Array
    features: Array
    units: Array
    scratch: Array
    moves: Array
    chances: Array
    replies: Array


def new_buffers(weights: Array) -> SearchBuffers:
    scratch, moves, replies = np.zeros((3, MAX_MOVES + 1), np.int64)
    features, units = np.zeros(MAX_ACTIVE, np.int16), np.zeros(HIDDEN_1 + HIDDEN_2, np.float32)
    return SearchBuffers(weights, features, units, scratch, moves, np.zeros(MAX_MOVES + 1), replies)


@kernel
def features_after(
    board: Array, markers: int, dice: int, move: int, features: Array, scratch: Array
) -> tuple[int, int]:
    """Lists the features after a choice, before its reroll. Returns their count and the dice's."""
    kept = hand = 0
    if move != STOP:
        markers, hand = moved(board, markers, move), 1
        kept = usable_dice(board, markers, dice - (1 << 2 * face_for(board, move)), scratch)
        for face in range(6):
            hand += in_hand(kept, face)
    return list_features(board, markers, kept, hand, features, scratch), hand


@kernel
def evaluate_choice(
    buffers: SearchBuffers, board: Array, markers: int, dice: int, move: int
) -> float:
    if move != STOP and has_won(board, moved(board, markers, move)):
        return 1.0
    count, hand = features_after(board, markers, dice, move, buffers.features, buffers.scratch)
    log_odds = evaluate(buffers.weights, buffers.features, count, hand, buffers.units)
    # Short of 1, so that winning now always beats being nearly sure to.
    return 1 / (1 + math.exp(-max(-30.0, min(log_odds, 30.0))))


@kernel
def evaluate_choices(buffers: SearchBuffers, board: Array, markers: int, dice: int) -> int:
    """Fills the buffers' `moves` and `chances` with every choice, STOP last. Returns how many."""
    count = legal_moves(board, markers, dice, buffers.moves) + 1
    buffers.moves[count - 1] = STOP
    for choice in range(count):
        buffers.chances[choice] = evaluate_choice(
            buffers, board, markers, dice, buffers.moves[choice]
        )
    return count


@kernel
def look_ahead(buffers: SearchBuffers, board: Array, markers: int, dice: int, move: int) -> float:
    """A move's chance as the mean, over its reroll, of the best choice that follows."""
    markers, kept = moved(board, markers, move), dice - (1 << 2 * face_for(board, move))
    if has_won(board, markers):
        return 1.0
    stopping, total = evaluate_choice(buffers, board, markers, kept, as_int(STOP)), 0.0
    for face in range(6):
        dice, best = usable_dice(board, markers, kept + (1 << 2 * face), buffers.scratch), stopping
        for reply in range(legal_moves(board, markers, dice, buffers.replies)):
            best = max(best, evaluate_choice(buffers, board, markers, dice, buffers.replies[reply]))
        total += best
    return total / 6


@kernel
def best_choice(
    buffers: SearchBuffers, board: Array, markers: int, dice: int, margin: float
) -> int:
    """The best move, or STOP. Choices within `margin` log odds of it are searched deeper."""
    count = evaluate_choices(buffers, board, markers, dice)
    top, close = 0, 0
    for choice in range(count):
        if buffers.chances[choice] > buffers.chances[top]:
            top = choice
    threshold = buffers.chances[top] * (1 - margin * (1 - buffers.chances[top]))
    for choice in range(count):
        close += int(buffers.chances[choice] > threshold)
    best = -1.0
    for choice in range(count if close > 1 else 0):
        chance, move = buffers.chances[choice], buffers.moves[choice]
        if chance > threshold:
            if move != STOP:
                chance = look_ahead(buffers, board, markers, dice, move)
            if chance > best:
                top, best = choice, chance
    return int(buffers.moves[top])
