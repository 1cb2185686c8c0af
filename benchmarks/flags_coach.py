"""The Flags coach: how true its chance of winning is, and the processor time of a review."""

import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import fmean, median, stdev

from benchmarks.report import report
from sapper.flags import Game, Move, coach
from sapper.flags.bot.player import STRATEGIES, choose_with
from sapper.flags.observation import Observation
from sapper.flags.review import describe, rate_position, review
from sapper.flags.whole_game import observation_of

SEED = 2027
"""Never tune on this seed."""
GAMES, REVIEWED_GAMES = 600, 10


def play(choose: Callable[[Observation], Move], rng: Random) -> Observation:
    game = Game(seed=int.from_bytes(rng.randbytes(32)))
    while not game.over:
        game.play(choose(observation_of(game)))
    return observation_of(game)


def follow_hints(rng: Random) -> tuple[list[float], bool]:
    """Blue's stated chance before each move of one game, and whether blue won."""
    stated = []

    def choose(observation: Observation) -> Move:
        rating = rate_position(observation)
        stated.append(describe(rating, rating.best, observation.mover)["chance"])
        return rating.best.move

    return stated, play(choose, rng).winner == 0


def calibration() -> None:
    rng = Random(SEED)
    games = [follow_hints(rng) for _ in range(GAMES)]
    for decile in range(10):
        by_game = [
            ([chance for chance in stated if min(int(chance * 10), 9) == decile], won)
            for stated, won in games
        ]
        said = [chance for stated, _ in by_game for chance in stated]
        # The positions of a game share its result, so the interval counts games.
        surprises = [won * len(stated) - sum(stated) for stated, won in by_game]
        gap, margin = sum(surprises) / len(said), 1.96 * stdev(surprises) * GAMES**0.5 / len(said)
        figure = f"stated {fmean(said):.1%}, won {fmean(said) + gap:.1%} ± {margin:.1%}"
        report(f"Decile {decile + 1}", figure, "within 5 points", abs(gap) < 0.05)


def level_move(level: str, rng: Random, observation: Observation) -> Move:
    return choose_with(STRATEGIES[level], rng, *observation.player_arguments)


def speed() -> None:
    rng = Random(SEED)
    for level in ("easy", "expert"):
        choose, times = partial(level_move, level, rng), []
        for _ in range(REVIEWED_GAMES):
            game = play(choose, rng)
            began = time.process_time()
            review(game)
            times.append(time.process_time() - began)
        figure = f"median {median(times):.2f} s, slowest {max(times):.2f} s of {len(times)}"
        report(f"The review of a game between {level} players", figure, "3 s", max(times) < 3)


if __name__ == "__main__":
    coach.warm_up()
    speed()
    calibration()
