"""Trains a Minesweeper agent from its rewards alone, with NumPy. It needs Sapper's extra `rl`.

The agent learns by logistic regression how likely a square is to end the game, and opens the least
likely. Each neighbour of the square is one feature: its value, and how many covered squares it has.
"""

import argparse
from typing import Any

import gymnasium
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

COVERED, OFF_BOARD = 9, 10
LEARNING_RATE = 0.1
Array = NDArray[Any]
Env = gymnasium.Env[Array, int]


def neighbourhoods(board: Array, border: int) -> Array:
    """For each square in reading order, the nine values in the 3×3 block around it."""
    padded = np.full(np.add(board.shape, 2), border)
    padded[1:-1, 1:-1] = board
    return sliding_window_view(padded, (3, 3)).reshape(-1, 9)


def features(board: Array) -> Array:
    """For each square, the indices of its nine weights."""
    covered = neighbourhoods(board == COVERED, 0).sum(axis=1).reshape(board.shape)
    return neighbourhoods(board * 10 + covered, OFF_BOARD * 10)


def play(env: Env, weights: Array, learning_rate: float = 0) -> bool:
    board, info = env.reset()
    over = False
    while not over:
        indices = features(board)
        log_odds = weights[indices].sum(axis=1)
        action = int(np.where(info["action_mask"], log_odds, np.inf).argmin())
        board, reward, over, _, info = env.step(action)
        error = (reward == -1) - 1 / (1 + np.exp(-log_odds[action]))
        np.add.at(weights, indices[action], learning_rate * error)
    return reward == 1


def play_at_random(env: Env) -> bool:
    _, info = env.reset()
    over = False
    while not over:
        _, reward, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
    return reward == 1


def main(size: str, games: int, test_games: int, seed: int) -> None:
    env = gymnasium.make("sapper.envs:sapper/Minesweeper-v0", size=size)
    weights = np.zeros(OFF_BOARD * 10 + 1)
    env.reset(seed=seed)
    for _ in range(games):
        play(env, weights, LEARNING_RATE)

    env.reset(seed=seed + 1)  # Both players are tested on the same unseen seeds.
    print(f"The agent won {sum(play(env, weights) for _ in range(test_games))} of {test_games}.")
    env.reset(seed=seed + 1)
    env.action_space.seed(seed)
    print(f"Random play won {sum(play_at_random(env) for _ in range(test_games))} of {test_games}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="9x9/10")
    parser.add_argument("--games", type=int, default=3000, help="games to train on")
    parser.add_argument("--test-games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    main(**vars(parser.parse_args()))
