"""A lesson is a few exercises, each with a sentence or two. Its texts are shown through `tr`."""

from collections.abc import Sequence
from dataclasses import dataclass

from sapper.core.grid import Square, find
from sapper.minesweeper.school.exercise import Exercise, Task
from sapper.minesweeper.state import COVERED, FLAG

HIDDEN_MINE = "m"


@dataclass(frozen=True, slots=True)
class Step:
    exercise: Exercise
    words: str
    outlined: tuple[Square, ...]
    """The numbers that the words speak of."""
    moral: str
    """What the player is told on finishing the step."""


@dataclass(frozen=True, slots=True)
class Lesson:
    slug: str
    title: str
    summary: str
    steps: tuple[Step, ...]


def step(
    diagram: str,
    task: Task,
    words: str,
    moral: str,
    outlined: Sequence[Square] = (),
    *,
    counted: bool = False,
    most_clicks: int | None = None,
) -> Step:
    """`diagram` has the rows with spaces between them, and `m` for each covered mine."""
    rows = tuple(diagram.replace(HIDDEN_MINE, COVERED).split())
    mines = frozenset(find(diagram.split(), HIDDEN_MINE + FLAG))
    exercise = Exercise(rows, mines, task, counted or task == "guess", most_clicks)
    return Step(exercise, words, tuple(outlined), moral)
