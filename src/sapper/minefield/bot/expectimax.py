"""The chance of winning after each choice: by the network alone, or one reroll further on."""

import math
from typing import NamedTuple

import numpy as np

from sapper.core.jit import Array, as_int, kernel
from sapper.minefield.bot.engine import (
    MOST_MOVES,
    STOP,
    face_for,
    has_won,
    in_hand,
    legal_moves,
    moved,
    sift,
)
from sapper.minefield.bot.features import MOST_FACTS, describe
from sapper.minefield.bot.network import NARROW, WIDE, evaluate


class SearchBuffers(NamedTuple):
    """The weights, and space to work in. It serves one thread."""

    weights: Array
    facts: Array
    units: Array
    scratch: Array
    moves: Array
    chances: Array
    replies: Array


def new_buffers(weights: Array) -> SearchBuffers:
    scratch, moves, replies = np.zeros((3, MOST_MOVES + 1), np.int64)
    facts, units = np.zeros(MOST_FACTS, np.int16), np.zeros(WIDE + NARROW, np.float32)
    return SearchBuffers(weights, facts, units, scratch, moves, np.zeros(MOST_MOVES + 1), replies)


@kernel
def describe_choice(
    board: Array, markers: int, dice: int, move: int, facts: Array, scratch: Array
) -> tuple[int, int]:
    """Lists the facts after a choice and before its reroll. Returns how many, and the hand."""
    kept = hand = 0
    if move != STOP:
        markers, hand = moved(board, markers, move), 1
        kept = sift(board, markers, dice - (1 << 2 * face_for(board, move)), scratch)
        for face in range(6):
            hand += in_hand(kept, face)
    return describe(board, markers, kept, hand, facts, scratch), hand


@kernel
def glance(desk: SearchBuffers, board: Array, markers: int, dice: int, move: int) -> float:
    if move != STOP and has_won(board, moved(board, markers, move)):
        return 1.0
    count, hand = describe_choice(board, markers, dice, move, desk.facts, desk.scratch)
    odds = evaluate(desk.weights, desk.facts, count, hand, desk.units)
    # Short of 1, so that winning now always beats being nearly sure to.
    return 1 / (1 + math.exp(-max(-30.0, min(odds, 30.0))))


@kernel
def glance_at_all(desk: SearchBuffers, board: Array, markers: int, dice: int) -> int:
    """Fills `desk.moves` and `desk.chances` with every choice, STOP last. Returns how many."""
    count = legal_moves(board, markers, dice, desk.moves) + 1
    desk.moves[count - 1] = STOP
    for choice in range(count):
        desk.chances[choice] = glance(desk, board, markers, dice, desk.moves[choice])
    return count


@kernel
def look_ahead(desk: SearchBuffers, board: Array, markers: int, dice: int, move: int) -> float:
    """A move's chance as the mean, over its reroll, of the best choice that follows."""
    markers, kept = moved(board, markers, move), dice - (1 << 2 * face_for(board, move))
    if has_won(board, markers):
        return 1.0
    stopping, total = glance(desk, board, markers, kept, as_int(STOP)), 0.0
    for face in range(6):
        dice, best = sift(board, markers, kept + (1 << 2 * face), desk.scratch), stopping
        for reply in range(legal_moves(board, markers, dice, desk.replies)):
            best = max(best, glance(desk, board, markers, dice, desk.replies[reply]))
        total += best
    return total / 6


@kernel
def best_choice(desk: SearchBuffers, board: Array, markers: int, dice: int, margin: float) -> int:
    """The best move, or STOP. Those within `margin` log odds of the best get a second look."""
    count = glance_at_all(desk, board, markers, dice)
    top, close = 0, 0
    for choice in range(count):
        if desk.chances[choice] > desk.chances[top]:
            top = choice
    bar = desk.chances[top] * (1 - margin * (1 - desk.chances[top]))
    for choice in range(count):
        close += int(desk.chances[choice] > bar)
    best = -1.0
    for choice in range(count if close > 1 else 0):
        chance, move = desk.chances[choice], desk.moves[choice]
        if chance > bar:
            if move != STOP:
                chance = look_ahead(desk, board, markers, dice, move)
            if chance > best:
                top, best = choice, chance
    return int(desk.moves[top])
