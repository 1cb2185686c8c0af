"""The compiled loops of `minefield_rollouts`."""

import numpy as np

from sapper.core.jit import Array, as_int, kernel
from sapper.minefield.bot.engine import (
    FROZEN,
    MOVES_SECOND,
    OFF,
    SQUARES,
    STOP,
    detonate,
    face_for,
    fill_mobility,
    has_won,
    moved,
    put,
    usable_dice,
)
from sapper.minefield.bot.expectimax import SearchBuffers, best_choice, evaluate_choices
from sapper.minefield.bot.simulation import advance, new_game

_TURN_SAMPLES = 16
_FORCED_STOP = 2000
"""One choice in this many ends the turn, so that a turn cannot go to and fro for ever."""


@kernel
def scattered_game(seed: int, goal: int, scratch: Array) -> tuple[Array, int, int]:
    """Like `new_game`, but each side has a random number of markers off, at Home and in play."""
    board, markers, _ = new_game(seed, goal, scratch)
    markers = detonate(board, markers, np.random.randint(0, 8), _fresh_faces())
    board[MOVES_SECOND], taken = np.random.randint(0, 2), board[FROZEN]
    for side in range(2):
        off, entered = np.random.randint(0, goal), 1.4 * np.random.random()
        for marker in range(4):
            square = np.random.randint(0, SQUARES)
            if marker < off:
                markers = put(markers, 4 * side + marker, as_int(OFF))
            elif np.random.random() < entered and not taken >> square & 1:
                markers, taken = put(markers, 4 * side + marker, square), taken | 1 << square
    fill_mobility(board)
    dice = 0
    for _ in range(3):
        dice += 1 << 2 * np.random.randint(0, 6)
    return board, markers, usable_dice(board, markers, dice, scratch)


@kernel
def _fresh_faces() -> Array:
    fresh = np.empty(SQUARES, np.int64)
    for square in range(SQUARES):
        fresh[square] = np.random.randint(0, 6)
    return fresh


@kernel
def _chance(player: SearchBuffers, board: Array, markers: int, dice: int) -> float:
    best = 0.0
    for choice in range(evaluate_choices(player, board, markers, dice)):
        best = max(best, player.chances[choice])
    return best


@kernel
def roll_out(
    player: SearchBuffers,
    margin: float,
    start: Array,
    start_markers: int,
    start_dice: int,
    first_move: int,
    horizon: int,
    seed: int,
    games: int,
) -> Array:
    """The mover's result in each game. After `horizon` choices, the network's chance stands in."""
    results = np.empty(games)
    for game in range(games):
        np.random.seed(seed + game)
        board, markers, dice, move = start.copy(), start_markers, start_dice, first_move
        seat, result = 0, 1.0
        for made in range(1, horizon + 1):
            markers, dice = advance(board, markers, dice, move, player.scratch)
            if move == STOP:
                seat = 1 - seat
            elif has_won(board, markers):
                break
            if made == horizon:
                result = _chance(player, board, markers, dice)
            free = dice and made % _FORCED_STOP
            move = best_choice(player, board, markers, dice, margin) if free else STOP
        results[game] = 1 - result if seat else result
    return results


@kernel
def _mean_chance(judge: SearchBuffers, board: Array, markers: int, dice: int, move: int) -> float:
    """The mean of `_chance` over the dice that follow a choice. For STOP they are sampled."""
    total = 0.0
    if move == STOP:
        for _ in range(_TURN_SAMPLES):
            other = board.copy()
            after, rolled = advance(other, markers, dice, move, judge.scratch)
            total += _chance(judge, other, after, rolled)
        return total / _TURN_SAMPLES
    after, kept = moved(board, markers, move), dice - (1 << 2 * face_for(board, move))
    for face in range(6):
        rolled = usable_dice(board, after, kept + (1 << 2 * face), judge.scratch)
        total += _chance(judge, board, after, rolled)
    return total / 6


@kernel
def play_match(
    player: SearchBuffers, foe: SearchBuffers, margin: float, goal: int, seed: int, games: int
) -> Array:
    """For each game, whether `player` won, and its luck as the foe's network sees it.

    Luck sums what each roll gave over the average roll. Its mean is 0 whatever the network,
    so taking it from the result removes noise and adds no bias.
    """
    results = np.zeros((games, 2))
    for game in range(games):
        board, markers, dice = new_game(seed + game, goal, foe.scratch)
        seat = game % 2
        for made in range(1, 100_000):
            mover, free = foe if seat else player, dice and made % _FORCED_STOP
            move = best_choice(mover, board, markers, dice, margin) if free else STOP
            if move != STOP and has_won(board, moved(board, markers, move)):
                break
            expected = _mean_chance(foe, board, markers, dice, move)
            markers, dice = advance(board, markers, dice, move, foe.scratch)
            seat ^= int(move == STOP)
            results[game, 1] += (1 - 2 * seat) * (_chance(foe, board, markers, dice) - expected)
        results[game, 0] = 1 - seat
    return results
