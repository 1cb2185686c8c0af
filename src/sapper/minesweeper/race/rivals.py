"""Computer rivals, which play by the solver and take a person's time over it."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass

from sapper.core import chance
from sapper.core.grid import Grid, Rows, Square, find
from sapper.minesweeper import events as ev
from sapper.minesweeper import rules
from sapper.minesweeper.contest import Board
from sapper.minesweeper.race.messages import Pace
from sapper.minesweeper.race.run import Recorder, Run
from sapper.minesweeper.state import COVERED, EXPLODED
from sapper.solver.errors import TooHardError
from sapper.solver.layout import NUMBERS
from sapper.solver.steps import Clue, Clues, deduce

GLANCE = 2
"""How many squares from the pointer a rival reads before it searches the whole board."""
SEARCH_EFFORT, HARD_EFFORT = 1.5, 9.0
"""In units of `think_ms`: to search the board, and to reason with many numbers at once."""


@dataclass(frozen=True, slots=True)
class Habits:
    click_ms: int
    travel_ms: int
    """For each doubling of the distance that the pointer moves, as in Fitts's law."""
    think_ms: int
    """For each number that a deduction rests on."""
    flags: float
    """The chance of flagging a number's mines before opening its other squares."""
    slips: float
    """The chance that a click lands on the mine next to the square that was meant."""


HABITS: dict[Pace, Habits] = {
    "casual": Habits(click_ms=520, travel_ms=380, think_ms=1200, flags=0.85, slips=0.005),
    "steady": Habits(click_ms=260, travel_ms=180, think_ms=450, flags=0.6, slips=0.002),
    "quick": Habits(click_ms=150, travel_ms=95, think_ms=180, flags=0.3, slips=0.0005),
}


def play(board: Board, contest: ev.Contest, pace: Pace, secret: bytes) -> Run:
    """One rival's whole game. The same arguments give the same game."""
    game, at_ms = Recorder(board, contest, secret), contest.starts_ms
    rng = chance.shuffler(secret, "rival")
    rival = Rival(HABITS[pace], game.state.size.mines, board.first, rng, contest.sudden_death)
    while not game.state.over:
        for pause_ms, click in rival.next_clicks(game.state.rows):
            at_ms = max(at_ms, game.state.frozen_until_ms or 0) + pause_ms
            if at_ms >= contest.ends_ms:
                return game.finish()
            game.add(at_ms, rules.decide(game.state, click, at_ms))
    return game.finish()


@dataclass(frozen=True, slots=True)
class Finding:
    """Why a square is safe."""

    effort: float
    number: Square | None = None
    """The number that proves it, if one does so alone."""


class Rival:
    """It is given the rows that a person would see, and never the layout."""

    def __init__(
        self, habits: Habits, mines: int, pointer: Square, rng: random.Random, careful: bool
    ) -> None:
        self._habits, self._mine_count, self._pointer, self._rng = habits, mines, pointer, rng
        self._slips = 0 if careful else habits.slips
        self._form = rng.lognormvariate(0, 0.08)
        self._mines: set[Square] = set()
        self._safe: dict[Square, Finding] = {}

    def next_clicks(self, rows: Rows) -> Iterator[tuple[int, ev.Command]]:
        """Any flags, and then one click that opens something, each with the pause before it."""
        square, finding, effort = self._choose(rows)
        for click in self._clicks(rows, square, finding.number):
            yield self._pause_ms(click.square, effort), click
            self._pointer, effort = click.square, 0

    def _choose(self, rows: Rows) -> tuple[Square, Finding, float]:
        self._safe = {at: why for at, why in self._safe.items() if _mark(rows, at) == COVERED}
        self._read(rows, _near(Grid.of(rows), self._pointer))
        effort = 0.0
        if not self._safe:
            self._read(rows, find(rows, NUMBERS[1:]))
            effort = SEARCH_EFFORT
        if not self._safe:
            self._safe = dict.fromkeys(self._think_hard(rows), Finding(HARD_EFFORT))
        square = min(
            self._safe, key=lambda at: (math.dist(at, self._pointer) + self._safe[at].effort, at)
        )
        finding = self._safe[square]
        # One deduction often frees several squares, and the others then need no more thought.
        for other, why in self._safe.items():
            if why is finding:
                self._safe[other] = Finding(0, finding.number)
        return square, finding, effort + finding.effort

    def _read(self, rows: Rows, squares: list[Square]) -> None:
        steps, mines = deduce(self._clues(rows, squares))
        self._mines |= mines
        for step in steps:
            finding = Finding(len(step.numbers), None if step.crowded else step.full)
            for square in step.safe:
                if square not in self._safe or finding.effort < self._safe[square].effort:
                    self._safe[square] = finding

    def _clues(self, rows: Rows, squares: list[Square]) -> Clues:
        grid, clues = Grid.of(rows), {}
        for number in squares:
            if (mark := _mark(rows, number)) in NUMBERS[1:]:
                closed = [(r, c) for r, c in grid.around(number) if rows[r][c] not in NUMBERS]
                unknown = frozenset(at for at in closed if _mark(rows, at) == COVERED) - self._mines
                if unknown:
                    clues[number] = Clue(unknown, int(mark) - len(closed) + len(unknown))
        return clues

    def _think_hard(self, rows: Rows) -> list[Square]:
        """What the full solver proves safe, or else a guess."""
        from sapper.solver.analysis import analyse  # It loads NumPy.

        unknown = [square for square in find(rows, COVERED) if square not in self._mines]
        try:
            analysis = analyse([row.replace(EXPLODED, "*") for row in rows], self._mine_count)
        except TooHardError:
            return [self._rng.choice(unknown)]
        self._mines.update(analysis.mines)
        return list(analysis.safe) or [min(unknown, key=lambda at: analysis.chances[at[0]][at[1]])]

    def _clicks(
        self, rows: Rows, square: Square, number: Square | None
    ) -> list[ev.Open | ev.Chord | ev.Mark]:
        grid = Grid.of(rows)
        if self._rng.random() < self._slips:
            for near in grid.beside(square):
                if near in self._mines and _mark(rows, near) == COVERED:
                    return [ev.Open(near)]
        if number is None:
            return [ev.Open(square)]
        covered = [near for near in grid.around(number) if _mark(rows, near) == COVERED]
        unflagged = [near for near in covered if near in self._mines]
        if unflagged and self._rng.random() >= self._habits.flags:
            return [ev.Open(square)]
        flags = [ev.Mark(mine, "F") for mine in unflagged]
        return [*flags, ev.Chord(number) if len(covered) - len(flags) > 1 else ev.Open(square)]

    def _pause_ms(self, square: Square, effort: float) -> int:
        habits = self._habits
        travel_ms = habits.travel_ms * math.log2(1 + math.dist(square, self._pointer))
        hand_ms = (habits.click_ms + travel_ms) * self._rng.lognormvariate(0, 0.2)
        mind_ms = habits.think_ms * effort * self._rng.lognormvariate(0, 0.5)
        return round((hand_ms + mind_ms) * self._form)


def _mark(rows: Rows, square: Square) -> str:
    return rows[square[0]][square[1]]


def _near(grid: Grid, centre: Square) -> list[Square]:
    steps = range(-GLANCE, GLANCE + 1)
    squares = ((centre[0] + down, centre[1] + across) for down in steps for across in steps)
    return [square for square in squares if square in grid]
