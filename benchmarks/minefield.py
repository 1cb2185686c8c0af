"""The Minefield player: its strength, its ladder, its speed, and how true its chances are."""

import random
import time
from itertools import pairwise
from statistics import mean, median

from benchmarks.report import percentile, report, report_score
from sapper.arena import Terms, measure
from sapper.minefield import Position, choose_move
from sapper.minefield.arena import play
from sapper.minefield.bot.player import LEVELS
from sapper.minefield.bot.search import rank_choices

SEED = 2026
"""Never tune on this seed."""
GAMES, LADDER_GAMES, CALIBRATION_GAMES, SAMPLED = 10_000, 2000, 2000, 0.1


def strength() -> None:
    for baseline, target in (("forward", 0.9), ("sidestep", 0.75)):
        score = measure("minefield", Terms(("expert", baseline)), GAMES, seed=SEED, jobs=1)
        report_score(f"expert against {baseline}", score, target)
    for pair in (("sidestep", "forward"), ("easy", "forward")):
        report_score(" against ".join(pair), measure("minefield", Terms(pair), GAMES, seed=SEED))
    score = measure("minefield", Terms(("expert", "sidestep"), "short"), LADDER_GAMES, seed=SEED)
    report_score("expert against sidestep, short game", score)
    for lower, upper in pairwise(LEVELS):
        score = measure("minefield", Terms((upper, lower)), LADDER_GAMES, seed=SEED, jobs=1)
        report_score(f"{upper} against {lower}", score, 0.6)


def self_play() -> None:
    chance, rounds, longest, first_wins = random.Random(SEED), [], 0, 0
    deciles: list[list[tuple[float, bool]]] = [[] for _ in range(10)]
    positions: list[Position] = []
    for _ in range(CALIBRATION_GAMES):
        stated, turns, run, seat = [], 1, 0, 0
        for choices in play(("expert", "expert"), 4, chance.getrandbits(64)):
            turns, run = (turns, run + 1) if choices.seat == seat else (turns + 1, 0)
            seat, longest = choices.seat, max(longest, run)
            if chance.random() < SAMPLED:
                positions.append(choices.position())
                movers = rank_choices(positions[-1])[0][1]
                stated.append(1 - movers if seat else movers)  # For the first seat, as on the bar.
        rounds.append((turns + 1) // 2)
        first_wins += seat == 0
        for odds in stated:
            deciles[min(int(odds * 10), 9)].append((odds, seat == 0))
    gaps = [mean(won - odds for odds, won in decile) * 100 for decile in deciles]
    figure = " ".join(f"{gap:+.1f}" for gap in gaps)
    report("Won less stated, points by decile", figure, "3", max(map(abs, gaps)) <= 3)
    report("Positions by decile", " ".join(str(len(decile)) for decile in deciles))
    report("The first mover wins", f"{first_wins / CALIBRATION_GAMES:.1%}")
    spread = f"{percentile(rounds, 10)} to {percentile(rounds, 90)} in 80% of games"
    report("Rounds", f"median {median(rounds):.0f}, {spread}; longest turn {longest} moves")

    times = []
    for position in positions[:5000]:
        began = time.perf_counter()
        choose_move(position, "expert")
        times.append((time.perf_counter() - began) * 1000)
    slow = percentile(times, 99)
    report(
        "An expert move", f"median {median(times):.2f} ms, p99 {slow:.2f} ms", "100 ms", slow < 100
    )


if __name__ == "__main__":
    strength()
    self_play()
