"""Temporal-difference learning by self-play, in rounds that can be stopped and resumed."""

import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from sapper.core.jit import Array, compiling
from sapper.minefield.bot import network
from sapper.minefield.bot.expectimax import new_buffers
from sapper.minefield.bot.features import progress_feature
from sapper.minefield.bot.training_kernels import MAX_CHOICES, SAMPLE_LENGTH, learn, self_play
from sapper.minefield.position import SHORT_GOAL, STANDARD_GOAL

GAMES_IN_ROUND = 100
_RATES, _DECAYS = (1e-3, 2e-5), (0.95, 0.6)
"""Adam's rate, and the λ of TD(λ), from the first round to the last."""


@dataclass(frozen=True, slots=True)
class Progress:
    games: int
    error: float
    """The root mean square of the gap between the network and its targets."""


def train(file: Path, games: int, seed: int, jobs: int) -> Iterator[Progress]:
    """Writes weights to `file` after each round. The same games and seed give the same weights.

    A checkpoint beside the file lets a later call carry on. One from another run is refused.
    """
    rounds, checkpoint = -(-games // GAMES_IN_ROUND), file.with_suffix(".checkpoint.npz")
    if not checkpoint.exists():
        if file.exists():
            raise ValueError(
                f"{file} already exists, with no checkpoint to carry on from: "
                "delete it, or choose another file."
            )
        _save_checkpoint(checkpoint, _initial_state(seed), rounds, seed, 0)
    state, done = _load_checkpoint(checkpoint, rounds, seed)
    network.save(state[0], file)
    with ThreadPoolExecutor(jobs) as pool:
        for number in range(done, rounds):
            rng, elapsed = np.random.default_rng([seed, number]), number / rounds
            play = partial(_play, state[0], np.interp(elapsed, (0, 1), _DECAYS))
            rate = _RATES[1] + (_RATES[0] - _RATES[1]) * (1 - elapsed) ** 2
            with compiling():
                played = list(pool.map(play, rng.integers(2**31, size=GAMES_IN_ROUND).tolist()))
                samples, targets = map(np.concatenate, zip(*played, strict=True))
                loss = learn(state, samples, targets, rng.permutation(len(targets)), rate)
            _save_checkpoint(checkpoint, state, rounds, seed, number + 1)
            network.save(state[0], file)
            yield Progress((number + 1) * GAMES_IN_ROUND, loss**0.5)


def _play(weights: Array, decay: float, seed: int) -> tuple[Array, Array]:
    samples, targets = np.empty((MAX_CHOICES, SAMPLE_LENGTH), np.int16), np.empty(MAX_CHOICES)
    goal = SHORT_GOAL if seed % 3 == 0 else STANDARD_GOAL
    made = self_play(new_buffers(weights), seed, goal, decay, samples, targets)
    return samples[:made], targets[:made]


def _initial_state(seed: int) -> Array:
    state = np.zeros((3, network.LENGTH), np.float32)
    state[0] = np.random.default_rng(seed).normal(size=network.LENGTH)
    state[0, : network.HEADS] *= 0.03
    state[0, network.HEADS :] *= 0.12
    state[2] = 1
    # Random weights would never finish a game, so a unit for each side starts by valuing progress.
    rows = state[0, : network.HEADS].reshape(-1, network.HIDDEN_1)
    heads = state[0, network.HEADS :].reshape(network.HANDS, -1, network.HIDDEN_2)
    heads[:, -1] *= 0.1
    for side in range(2):
        rows[:, side] = heads[:, :, side] = heads[:, side] = 0
        heads[:, side, side], heads[:, -1, side] = 0.3, -0.5 if side else 0.5
        for short, total in product(range(2), range(29)):
            rows[progress_feature(side, short, total), side] = 0.5 * total
    return state


def _save_checkpoint(checkpoint: Path, state: Array, rounds: int, seed: int, done: int) -> None:
    temporary = checkpoint.with_suffix(".draft.npz")
    np.savez(temporary, state=state, run=[rounds, seed], done=done)
    temporary.replace(checkpoint)


def _load_checkpoint(checkpoint: Path, rounds: int, seed: int) -> tuple[Array, int]:
    try:
        with checkpoint.open("rb") as stream, np.load(stream, allow_pickle=False) as saved:
            state, (its_rounds, its_seed), done = saved["state"], saved["run"], int(saved["done"])
    except (ValueError, KeyError, EOFError, TypeError, zipfile.BadZipFile):
        raise ValueError(f"{checkpoint} is damaged: delete it to start again.") from None
    if (its_rounds, its_seed) != (rounds, seed) or state.shape != (3, network.LENGTH):
        raise ValueError(
            f"{checkpoint} is from a run of {its_rounds * GAMES_IN_ROUND} games with seed "
            f"{its_seed}: ask for those, or choose another file."
        )
    return state, done
