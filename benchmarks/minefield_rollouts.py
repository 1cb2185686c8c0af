"""Minefield's stated chances and decisions against rollouts.

Given a file of weights, it plays those against `expert` instead.

A lopsided position has a chance outside 30% to 70%, a late one has a side one marker from winning,
and a scattered one has markers placed at random.
"""

import sys
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

import numpy as np

from benchmarks.minefield_rollout_kernels import play_match, roll_out, scattered_game
from benchmarks.report import report
from sapper.core.jit import Array, compiling
from sapper.minefield import Position
from sapper.minefield.bot import engine, network, simulation
from sapper.minefield.bot.encoding import encode
from sapper.minefield.bot.expectimax import (
    SearchBuffers,
    best_choice,
    evaluate_choices,
    look_ahead,
    new_buffers,
)
from sapper.minefield.bot.player import STRATEGIES
from sapper.minefield.position import SHORT_GOAL, STANDARD_GOAL, Team

SEED = 20_260_000
"""Never tune on this seed."""
KINDS = {"level": (20, 400), "lopsided": (40, 500), "late": (100, 800), "scattered": (60, 600)}
"""The positions and the rollouts of each. There are more where a rollout is short."""
DECISIONS, DECISION_ROLLOUTS, MATCH_GAMES = 40, 400, 1000
TO_THE_END, HORIZON = 100_000, 12
MARGIN = STRATEGIES["expert"].margin

Situation = tuple[Array, int, int]
"""The board, markers and dice."""


def _with_interval(values: Array) -> str:
    return f"{100 * values.mean():.2f} ± {196 * values.std(ddof=1) / len(values) ** 0.5:.2f}"


def _ranked(player: SearchBuffers, situation: Situation) -> list[tuple[float, int]]:
    """Each choice with the chance that the coach would state for it, best first."""
    moves = player.moves[: evaluate_choices(player, *situation)].tolist()
    chances = [look_ahead(player, *situation, move) for move in moves[:-1]]
    return sorted(zip([*chances, player.chances[len(chances)]], moves, strict=True), reverse=True)


def _game(player: SearchBuffers, seed: int, goal: int) -> Iterator[tuple[Situation, float]]:
    board, markers, dice = simulation.new_game(seed, goal, player.scratch)
    while (chance := player.chances[: evaluate_choices(player, board, markers, dice)].max()) < 1:
        if dice:
            yield (board.copy(), markers, dice), chance
        move = best_choice(player, board, markers, dice, 0.0)
        markers, dice = simulation.advance(board, markers, dice, move, player.scratch)


def _kind(markers: int, goal: int, chance: float) -> str:
    places = [markers >> 6 * marker & 63 for marker in range(8)]
    if goal - 1 in (places[:4].count(engine.OFF), places[4:].count(engine.OFF)):
        return "late"
    return "lopsided" if abs(chance - 0.5) > 0.2 else "level"


def situations(player: SearchBuffers, kind: str) -> Iterator[Situation]:
    """One from each game, so that they are independent. A quarter of the games are short."""
    for seed in count(SEED + 100_000 * list(KINDS).index(kind)):
        goal = STANDARD_GOAL if seed % 4 else SHORT_GOAL
        if kind == "scattered":
            found = [scattered_game(seed, goal, player.scratch)]
        else:
            played = islice(_game(player, seed, goal), TO_THE_END)
            found = [seen for seen, chance in played if _kind(seen[1], goal, chance) == kind]
        if found:
            chosen = found[np.random.default_rng(seed).integers(len(found))]
            if chosen[2] and _ranked(player, chosen)[0][0] < 1:
                yield chosen


def match(player: SearchBuffers, expert: SearchBuffers) -> None:
    won, luck = play_match(player, expert, MARGIN, STANDARD_GOAL, SEED, MATCH_GAMES).T
    figure = f"{_with_interval(won)}, or {_with_interval(won - luck)} without the luck"
    report(f"Against expert, % won of {MATCH_GAMES}", figure)


def chances(player: SearchBuffers, kind: str) -> None:
    (positions, games), gaps, noise = KINDS[kind], [], []
    for number, situation in enumerate(islice(situations(player, kind), positions)):
        (stated, move), seed = _ranked(player, situation)[0], SEED + number * games
        won = roll_out(player, 0.0, *situation, move, TO_THE_END, seed, games)
        gaps.append(stated - won.mean())
        noise.append(won.var(ddof=1) / games)
    # A squared gap is on average the network's squared error plus the rollouts' variance.
    squares = np.square(gaps) - noise
    upper = squares.mean() + 1.96 * squares.std(ddof=1) / positions**0.5
    error, at_most = 100 * np.sqrt(np.maximum([squares.mean(), upper], 0))
    figure = (
        f"mean {_with_interval(np.array(gaps))}, worst {100 * np.abs(gaps).max():.1f}, "
        f"root mean square without the noise {error:.1f}, at most {at_most:.1f}"
    )
    report(f"Stated less rolled out, {kind}", figure, "3", bool(error <= 3))


def decisions(player: SearchBuffers, kind: str) -> None:
    """Half of the rollouts pick a choice and the others score it, so that noise is no loss."""
    losses, games = [], DECISION_ROLLOUTS
    for number, situation in enumerate(islice(situations(player, kind), DECISIONS)):
        played, seed = best_choice(player, *situation, MARGIN), SEED + number * games
        moves = sorted({played, *(move for _, move in _ranked(player, situation)[:3])})
        rolled = [roll_out(player, 0.0, *situation, move, HORIZON, seed, games) for move in moves]
        one, other = np.reshape(rolled, (len(moves), 2, -1)).mean(axis=2).T
        best = (one[other.argmax()] + other[one.argmax()]) / 2
        losses.append(best - rolled[moves.index(played)].mean())
    figure = f"{_with_interval(np.array(losses))}, worst {100 * max(losses):.1f}"
    report(f"Points lost by a decision, {kind}", figure)


def last_marker(player: SearchBuffers) -> None:
    """The value that a test holds the coach to: four at Home against one on the far row."""
    south, north = Team(((0, 0),), 0, 3), Team((), 4, 0)
    position = Position(((2, 3, 4, 5, 6, 2),) * 6, south=south, north=north, turn="north", dice=())
    won = roll_out(player, MARGIN, *encode(position), engine.STOP, TO_THE_END, SEED, 4000)
    report("Four at Home against a last marker, % won", _with_interval(won))


def main() -> None:
    expert = new_buffers(network.load())
    if len(sys.argv) > 1:
        match(new_buffers(network.load(Path(sys.argv[1]))), expert)
        return
    last_marker(expert)
    for kind in KINDS:
        chances(expert, kind)
        decisions(expert, kind)


if __name__ == "__main__":
    with compiling():
        main()
