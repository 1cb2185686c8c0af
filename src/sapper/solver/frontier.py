"""The covered squares that touch a number, grouped in boxes and ordered for counting.

A *clue* is a number that still touches a covered square. A *box* is all the squares that touch
exactly the same clues, so that only how many mines it holds matters.
"""

from typing import NamedTuple

import numpy as np

from sapper.core.jit import Array, kernel
from sapper.solver.board import COVERED, MINE, steps_around


class Frontier(NamedTuple):
    """In the two tables, a row is a count followed by that many ids."""

    squares: Array
    box_of: Array
    sizes: Array
    clues_of_box: Array
    clue_at: Array
    boxes_of_clue: Array
    interior: int
    """How many covered squares touch no clue."""
    mines_found: int


@kernel
def find_frontier(board: Array, stride: int) -> Frontier:
    clues = covered = mines_found = 0
    for mark in board:
        clues += int(mark < COVERED)
        covered += int(mark == COVERED)
        mines_found += int(mark == MINE)
    most = min(covered, 8 * clues)
    clue_at, squares = np.empty(clues, np.int64), np.empty(most, np.int64)
    touching, numbered = np.empty((most, 9), np.int64), np.zeros(len(board), np.int16)
    clue = found = 0
    for at in range(len(board)):
        if board[at] < COVERED:
            clue_at[clue] = at
            for step in steps_around(stride):
                if board[at + step] == COVERED:
                    if numbered[at + step] == 0:
                        squares[found], touching[found, 0] = at + step, 0
                        found += 1
                        numbered[at + step] = found
                    square = int(numbered[at + step]) - 1
                    touching[square, 0] += 1
                    touching[square, touching[square, 0]] = clue
            clue += 1

    box_of, sizes = np.empty(found, np.int64), np.empty(found, np.int64)
    boxes_of_clue = np.zeros((clues, 9), np.int64)
    boxes = 0
    for square in range(found):
        # Squares with the same first clue were found together, so a twin is among the last boxes.
        box, twin = boxes - 1, -1
        while twin < 0 and box >= 0 and touching[box, 1] == touching[square, 1]:
            twin = box
            for column in range(touching[square, 0] + 1):
                if touching[box, column] != touching[square, column]:
                    twin = -1
                    break
            box -= 1
        if twin < 0:
            twin, sizes[boxes] = boxes, 0
            boxes += 1
            touching[twin, 0] = touching[square, 0]
            for column in range(1, touching[square, 0] + 1):
                clue = touching[twin, column] = touching[square, column]
                boxes_of_clue[clue, 0] += 1
                boxes_of_clue[clue, boxes_of_clue[clue, 0]] = twin
        box_of[square] = twin
        sizes[twin] += 1
    interior = covered - found
    return Frontier(
        squares[:found],
        box_of,
        sizes[:boxes],
        touching,
        clue_at,
        boxes_of_clue,
        interior,
        mines_found,
    )


@kernel
def greedy_order(frontier: Frontier) -> tuple[Array, Array]:
    """The boxes in an order that keeps few clues unfinished, and each box's connected group."""
    boxes_of_clue, clues_of_box = frontier.boxes_of_clue, frontier.clues_of_box
    boxes, clues = len(frontier.sizes), len(frontier.clue_at)
    order, group = np.empty(boxes, np.int64), np.full(boxes, -1, np.int64)
    done, unfinished = np.zeros(clues, np.int64), np.empty(clues, np.int64)
    placed = 0
    for start in range(clues):
        clue, waiting = (start if done[start] == 0 else -1), 0
        while clue >= 0:
            for column in range(1, boxes_of_clue[clue, 0] + 1):
                box = boxes_of_clue[clue, column]
                if group[box] < 0:
                    order[placed], group[box] = box, start
                    placed += 1
                    for place in range(1, clues_of_box[box, 0] + 1):
                        touched = clues_of_box[box, place]
                        if done[touched] == 0:
                            unfinished[waiting] = touched
                            waiting += 1
                        done[touched] += 1
            clue, fewest, kept = -1, 9, 0
            for place in range(waiting):
                other = unfinished[place]
                left = boxes_of_clue[other, 0] - done[other]
                if left:
                    unfinished[kept] = other
                    kept += 1
                    if left < fewest:
                        clue, fewest = other, left
            waiting = kept
    return order, group


@kernel
def scan_order(frontier: Frontier, stride: int, height: int) -> Array:
    """The boxes line by line along the board's longer side: better where clues form a mesh."""
    box_at = np.full(stride * height, -1, np.int64)
    for square in range(len(frontier.squares)):
        at = frontier.squares[square]
        box_at[at % stride * height + at // stride if stride > height else at] = frontier.box_of[
            square
        ]
    order, seen = np.empty(len(frontier.sizes), np.int64), np.zeros(len(frontier.sizes), np.bool_)
    placed = 0
    for box in box_at:
        if box >= 0 and not seen[box]:
            order[placed], seen[box] = box, True
            placed += 1
    return order
