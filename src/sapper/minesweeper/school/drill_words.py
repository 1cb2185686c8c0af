"""What a drill says: its task, and how its pattern solves it."""

from sapper.minesweeper.school.drill_messages import Solution
from sapper.minesweeper.school.drills import Drill
from sapper.solver.patterns import Pattern

TITLES: dict[Pattern, str] = {
    "full": "Full numbers",
    "starved": "Starved numbers",
    "1-1": "1-1",
    "1-2": "1-2",
    "1-2-1": "1-2-1",
    "1-2-2-1": "1-2-2-1",
    "reduction": "Reduction",
    "holes": "Holes",
    "corners": "Corners",
    "chains": "Chains",
    "counting": "Counting",
}
REASONS: dict[Pattern, str] = {
    "full": "An outlined number already touches all its mines, so its other squares are safe.",
    "starved": "An outlined number has no covered square to spare, so each of them is a mine.",
    "1-1": "One 1 has its mine in the squares that both touch, so the other's last one is safe.",
    "1-2": "The 1 and the 2 share one mine. The square past the 1 is safe.",
    "1-2-1": "In a 1-2-1 along a wall, the mines face the 1s, and the rest are safe.",
    "1-2-2-1": "In a 1-2-2-1 along a wall, the mines face the 2s, and the rest are safe.",
    "reduction": "Take the flags away from the outlined numbers, and a simpler pattern is left.",
    "holes": "The shared squares hold all that one outlined number needs, so its others are safe.",
    "corners": "One outlined number fills the other through the squares that they share.",
    "chains": "Suppose a mine on a ringed square: the outlined numbers could not all be met.",
    "counting": "With a mine on a ringed square, the count of the mines left could not be met.",
}


def task_of(drill: Drill) -> str:
    count = len(drill.exercise.targets)
    if drill.exercise.task == "flag_all":
        one, many = (
            "Flag the one square that must be a mine.",
            "Flag the {} squares that must be mines.",
        )
    else:
        one, many = (
            "Open the one square that must be safe.",
            "Open the {} squares that must be safe.",
        )
    return one if count == 1 else many.format(count)


def solution_of(drill: Drill) -> Solution:
    return Solution(
        REASONS[drill.pattern],
        numbers=sorted({at for it in drill.solution for at in it.numbers}),
        safe=sorted({at for it in drill.solution for at in it.safe}),
        mines=sorted({at for it in drill.solution for at in it.mines}),
    )
