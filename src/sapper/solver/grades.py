"""The grades of a no-guess board."""

from math import isqrt
from typing import Literal, get_args

from sapper.core.i18n import tr

Grade = Literal["easy", "medium", "hard"]
GRADES: tuple[Grade, ...] = get_args(Grade)


def check_grade(grade: str | None, no_guess: bool) -> None:
    if grade is not None and grade not in GRADES:
        raise ValueError(
            tr("The grade must be easy, medium or hard, not {grade}.", grade=repr(str(grade)[:40]))
        )
    if grade is not None and not no_guess:
        raise ValueError(tr("Only a no-guess board has a grade: ask for no-guess too."))


def moments_needed(grade: Grade, squares: int) -> int:
    """How often the logic of the grade below must get stuck.

    For a hard board, that is once on 9×9, twice on 16×16 and three times on 30×16.
    """
    return {"easy": 0, "medium": 1, "hard": max(1, isqrt(squares) // 7)}[grade]
