"""Which lesson of the school teaches a move."""

from math import isclose

from sapper.minesweeper.messages import Lesson


def guessing_lesson(risk: float) -> Lesson:
    """The lesson for a forced guess with this chance of a mine."""
    return "fifty-fifty" if isclose(risk, 0.5) else "guessing"
