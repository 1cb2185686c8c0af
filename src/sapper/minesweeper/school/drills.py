"""Finds a drill of any pattern in generated games. It needs no compiler."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from sapper.core.grid import Grid, Square, find, tally
from sapper.minesweeper.school.exercise import Exercise, Task
from sapper.minesweeper.school.windows import Board
from sapper.minesweeper.sizes import Size
from sapper.minesweeper.state import COVERED, FLAG
from sapper.solver.layout import MINE, Layout
from sapper.solver.patterns import Deduction, Pattern, harder_deductions, local_deductions
from sapper.solver.steps import read_clues

GAME = Size(10, 10, 21)
SIDE = 7
"""Seven squares of 44 pixels fit across a phone."""
MOST_TARGETS = 4
LONGEST_CHAIN = 5
WALLS: dict[Pattern, str] = {"1-2": ".*.**", "1-2-1": ".*.*.", "1-2-2-1": "..**.."}
"""These are rare, so their games are dealt with these mines at the edge of the opening."""


@dataclass(frozen=True, slots=True)
class Drill:
    pattern: Pattern
    exercise: Exercise
    solution: list[Deduction]
    """All of this pattern. Together they prove exactly the exercise's targets."""


def make_drill(pattern: Pattern, seed: int) -> Drill:
    """The same drill for the same seed, on any process."""
    rng = random.Random(f"{pattern} {seed}")
    while True:
        for game, centre in _places(_deal(pattern, rng), pattern, rng):
            for window, solution in _play(game.cut(centre, SIDE).turned(rng), pattern):
                drill = Drill(pattern, _exercise(window, pattern), solution)
                if _is_fair(drill):
                    return drill


def _deal(pattern: Pattern, rng: random.Random) -> Board:
    """A game after its first click."""
    if not (wall := WALLS.get(pattern)):
        return Board.opening(GAME, rng)
    top, left = rng.randrange(GAME.height - 2), rng.randrange(GAME.width - len(wall) + 1)
    fixed = {(top + row, left + col) for row, col in Grid(len(wall), 4)}
    mines = [(top, left + col) for _, col in find([wall], MINE)]
    mines += rng.sample([it for it in GAME.grid if it not in fixed], GAME.mines - len(mines))
    return Board.showing(Layout(GAME.width, GAME.height, frozenset(mines)), [(top + 2, left + 2)])


def _places(game: Board, pattern: Pattern, rng: random.Random) -> Iterator[tuple[Board, Square]]:
    """The moments and places in a game at which the pattern is on offer."""
    if pattern == "counting":  # A window has a total of its own, so any dead end may serve.
        game = game.after_single_numbers()
        numbers = list(read_clues(game.rows))
        yield from ((game, number) for number in rng.sample(numbers, min(len(numbers), 3)))
        return
    for board, offered in _offers(game, pattern):
        for deduction in offered:
            if deduction.pattern == pattern:
                yield board, rng.choice(sorted(deduction.numbers))


def _play(window: Board, pattern: Pattern) -> Iterator[tuple[Board, list[Deduction]]]:
    """The moments at which the pattern is the easiest thing on offer, with its deductions."""
    for board, offered in _offers(window, pattern):
        if offered[0].pattern == pattern:
            yield board, _easiest(offered)


def _offers(board: Board, pattern: Pattern) -> Iterator[tuple[Board, list[Deduction]]]:
    """Plays by logic, easiest first, and yields each position with what it proves directly."""
    while True:
        if pattern not in ("full", "starved"):
            board = board.after_single_numbers()
        offered = [it for it in local_deductions(board.rows) if not it.uses]
        if not offered and pattern in ("chains", "counting"):
            offered = harder_deductions(board.rows, [], board.provably_safe())
        if not offered:
            return
        yield board, offered
        board = board.reveal({at for it in _easiest(offered) for at in it.safe | it.mines})


def _easiest(offered: list[Deduction]) -> list[Deduction]:
    return [it for it in offered if it.pattern == offered[0].pattern]


def _exercise(board: Board, pattern: Pattern) -> Exercise:
    rows = tuple(line.replace(MINE, FLAG) for line in board.rows)
    task: Task = "flag_all" if pattern == "starved" else "dig_all"
    return Exercise(rows, board.layout.mines, task, counted=pattern == "counting")


def _is_fair(drill: Drill) -> bool:
    """Whether the drill is short, needs only its pattern, and is mostly wrong squares."""
    exercise, flags = drill.exercise, drill.exercise.task == "flag_all"
    proved = {at for it in drill.solution for at in (it.mines if flags else it.safe)}
    if drill.pattern == "chains" and any(len(it.numbers) > LONGEST_CHAIN for it in drill.solution):
        return False
    return (
        0 < len(proved) <= MOST_TARGETS
        and 2 * len(proved) < tally(exercise.rows, COVERED)
        and proved == exercise.targets
    )
