"""The checks that every form of a loaded puzzle must pass."""

from sapper.core.i18n import tr
from sapper.puzzles.puzzle import Clues, PuzzleError

SMALLEST_SIDE, LARGEST_SIDE = 2, 30


def check_sides(width: int, height: int) -> None:
    if min(width, height) < SMALLEST_SIDE or max(width, height) > LARGEST_SIDE:
        raise PuzzleError(
            tr(
                "A loaded puzzle's sides run from {least} to {most} squares.",
                least=SMALLEST_SIDE,
                most=LARGEST_SIDE,
            )
        )


def in_rows(marks: str, width: int) -> Clues:
    return Clues("lights", tuple(marks[at : at + width] for at in range(0, len(marks), width)))
