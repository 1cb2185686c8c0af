"""What a drill says: its title, its task, and how its pattern solves it."""

from collections.abc import Sequence

from sapper.core.i18n import msgid, tr, trn
from sapper.minesweeper.school.drill_messages import Question, Solution
from sapper.minesweeper.school.drills import Drill
from sapper.minesweeper.school.exercise import rows_after
from sapper.minesweeper.school.messages import Click
from sapper.solver.patterns import Pattern

TITLES: dict[Pattern, str] = {
    "full": msgid("Full numbers"),
    "starved": msgid("Starved numbers"),
    "reduction": msgid("Reduction"),
    "holes": msgid("Holes"),
    "corners": msgid("Corners"),
    "chains": msgid("Chains"),
    "counting": msgid("Counting"),
}
"""The other patterns go by their digits."""
REASONS: dict[Pattern, str] = {
    "full": msgid(
        "An outlined number already touches all its mines, so its other squares are safe."
    ),
    "starved": msgid(
        "An outlined number has no covered square to spare, so each of them is a mine."
    ),
    "1-1": msgid(
        "One 1 has its mine in the squares that both touch, so the other's last one is safe."
    ),
    "1-2": msgid("The 1 and the 2 share one mine. The square past the 1 is safe."),
    "1-2-1": msgid("In a 1-2-1 along a wall, the mines face the 1s, and the rest are safe."),
    "1-2-2-1": msgid("In a 1-2-2-1 along a wall, the mines face the 2s, and the rest are safe."),
    "reduction": msgid(
        "Take the flags away from the outlined numbers, and a simpler pattern is left."
    ),
    "holes": msgid(
        "The shared squares hold all that one outlined number needs, so its others are safe."
    ),
    "corners": msgid("One outlined number fills the other through the squares that they share."),
    "chains": msgid(
        "Suppose a mine on a ringed square: the outlined numbers could not all be met."
    ),
    "counting": msgid(
        "With a mine on a ringed square, the count of the mines left could not be met."
    ),
}


def title_of(pattern: Pattern) -> str:
    return tr(TITLES[pattern]) if pattern in TITLES else pattern


def question_of(drill: Drill, clicks: Sequence[Click] = ()) -> Question:
    """The drill as it stands after these right clicks."""
    exercise, count = drill.exercise, len(drill.exercise.targets)
    position = exercise.position(rows_after(exercise, clicks))
    if exercise.task == "flag_all":
        task = trn(
            "Flag the one square that must be a mine.",
            "Flag the {count} squares that must be mines.",
            count,
        )
        return Question(position, task, "flag")
    task = trn(
        "Open the one square that must be safe.",
        "Open the {count} squares that must be safe.",
        count,
    )
    return Question(position, task, "dig")


def solution_of(drill: Drill) -> Solution:
    return Solution(
        tr(REASONS[drill.pattern]),
        numbers=sorted({at for it in drill.solution for at in it.numbers}),
        safe=sorted({at for it in drill.solution for at in it.safe}),
        mines=sorted({at for it in drill.solution for at in it.mines}),
    )
