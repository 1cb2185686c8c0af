"""The best guess where nothing is safe.

The steps are those of David Hill's solver (JSMinesweeper). A fitted correction settles close calls.
"""

from typing import NamedTuple

import numpy as np

from sapper.core.jit import Array, kernel
from sapper.solver.board import COVERED, NOWHERE, SAFE, WALL, count_around, propagate, steps_around
from sapper.solver.correction import best_corrected
from sapper.solver.count import LOG_COST, Count, chances_of, count, count_with_chances
from sapper.solver.endgame import solve_endgame
from sapper.solver.fifty_fifty import (
    ACROSS,
    BLOCK,
    DOWN,
    corners_of,
    fifty_fifty_share,
    forced_chain,
    missing_mines,
    witnesses_of,
)
from sapper.solver.graph import COUNTED, FEWEST, MOST
from sapper.solver.lookahead import PROGRESS_BONUS, is_dead, two_click_score
from sapper.solver.value import is_fitted_for

ENDGAME_LAYOUTS, ENDGAME_BUDGET = 5000, 4_000_000
LOOKAHEAD_BUDGET = 20_000_000
_FRONTIER_WITHIN, _INTERIOR_WITHIN, _FEW_INTERIOR = 0.9, 0.95, 30
_FIFTY_FIFTY_WEIGHT, _LIKELY_FIFTY_FIFTY, _MOST_MISSING = 0.9, 0.025, 3
_ROUNDING = 1e-9
MARGIN, _MOST_RIVALS = 0.025, 7


class Shortlist(NamedTuple):
    squares: Array
    """The first is the choice of the two-click score alone."""
    scores: Array
    log_layouts: float


def best_guess(board: Array, stride: int, mines: int) -> int:
    """The square to open on a board that can be counted, and has all its proved mines marked."""
    margin = MARGIN if is_fitted_for(board, stride, mines) else 0.0
    return best_corrected(board, stride, mines, *shortlist(board, stride, mines, margin))


def shortlist(
    board: Array, stride: int, mines: int, margin: float, layouts: int = ENDGAME_LAYOUTS
) -> Shortlist:
    """The one square that an exact step picks, or those that score within `margin` of the best."""
    # Plain Python, because Numba would compile every step once more for a kernel that calls it.
    square, log_layouts, chances, work = _exact_play(board, stride, mines, layouts, ENDGAME_BUDGET)
    shares, bonus = np.full((3, len(board)), -1.0), np.zeros(len(board))
    counts_allowed = LOOKAHEAD_BUDGET // work
    square = (
        square
        or forced_chain(board, stride)
        or _unavoidable_fifty_fifty(
            board, stride, mines, log_layouts, chances, shares, bonus, counts_allowed
        )
    )
    if square:
        return Shortlist(np.array([square]), np.ones(1), log_layouts)
    candidates = _candidates(board, stride, chances, bonus)
    candidates = candidates[np.argsort(chances[candidates].round(9), kind="stable")]
    candidates = candidates[: 1 + counts_allowed // 8]
    winner, scores = _best_scored(
        board, stride, mines, log_layouts, chances, candidates, shares, bonus, margin
    )
    best = scores.max()
    rivals = candidates[(scores[candidates] > best * (1 - margin)) & (candidates != winner)]
    rivals = rivals[np.argsort(-scores[rivals].round(9), kind="stable")][:_MOST_RIVALS]
    return Shortlist(np.append(winner, rivals), np.append(best, scores[rivals]), log_layouts)


@kernel
def _exact_play(
    board: Array, stride: int, mines: int, most: int, budget: int
) -> tuple[int, float, Array, int]:
    """A perfect move in an isolated region or an endgame, if any; and the board's count."""
    counted = count(board, stride, mines)
    chances, square = chances_of(counted, board), NOWHERE
    for region in _isolated_regions(board, stride, counted):
        held = 0.0
        for at in range(len(board)):
            held += chances[at] if region[at] == COVERED else 0.0
        alone = count(region, stride, round(held))
        fixed = (
            alone.status == COUNTED and alone.graph.nodes[-1, FEWEST] == alone.graph.nodes[-1, MOST]
        )
        if fixed and square == NOWHERE:
            square = solve_endgame(region, stride, alone, most, budget)[0]
    if square == NOWHERE:
        square = solve_endgame(board, stride, counted, most, budget)[0]
    work = counted.graph.work * (LOG_COST if counted.in_logs else 1) + 4 * len(board)
    return square, counted.log_layouts, chances, work


@kernel
def _isolated_regions(board: Array, stride: int, counted: Count) -> list[Array]:
    """Each group of boxes that touches no other covered square, alone on a board."""
    frontier = counted.frontier
    group_at, touches_outside = (
        np.full(len(board), -1, np.int64),
        np.ones(len(frontier.clue_at), np.bool_),
    )
    for square in range(len(frontier.squares)):
        group = group_at[frontier.squares[square]] = counted.group[frontier.box_of[square]]
        touches_outside[group] = False
    for at in frontier.squares:
        for step in steps_around(stride):
            if board[at + step] == COVERED and group_at[at + step] != group_at[at]:
                touches_outside[group_at[at]] = True
    regions = []
    for group in range(len(touches_outside)):
        if not touches_outside[group]:
            region = np.full(len(board), WALL, np.int8)
            for at in frontier.squares:
                if group_at[at] == group:
                    region[at] = COVERED
                    for step in steps_around(stride):
                        if board[at + step] < COVERED:
                            region[at + step] = board[at + step]
            regions.append(region)
    return regions


@kernel
def _unavoidable_fifty_fifty(
    board: Array,
    stride: int,
    mines: int,
    log_layouts: float,
    chances: Array,
    shares: Array,
    bonus: Array,
    counts_allowed: int,
) -> int:
    """The safest square that is part of a 50/50 in every layout that mines it.

    It fills in `shares` for the shapes that are nearly 50/50s, and `bonus` for the squares whose
    mine would complete a likely one.
    """
    safest = NOWHERE
    for at in range(len(board)):
        for shape in range(3 if board[at] == COVERED else 0):
            if counts_allowed <= 0 or missing_mines(board, stride, shape, at) > 1:
                continue
            counts_allowed -= 1
            share = shares[shape, at] = fifty_fifty_share(
                board, stride, mines, log_layouts, shape, at
            )
            for square in corners_of(shape, at, stride):
                safer = safest == NOWHERE or chances[square] < chances[safest] - _ROUNDING
                if safer and share > chances[square] * (1 - _ROUNDING):
                    safest = square
            for witness in witnesses_of(shape, at, stride):
                if share > _LIKELY_FIFTY_FIFTY and board[witness] == COVERED:
                    bonus[witness] += share
    return safest


@kernel
def _candidates(board: Array, stride: int, chances: Array, bonus: Array) -> Array:
    """The nearly safest squares that are not dead (see `is_dead`), or else every covered one."""
    live, on_frontier = np.zeros(len(board), np.bool_), np.zeros(len(board), np.bool_)
    best, interior = 0.0, 0
    for at in range(len(board)):
        if board[at] == COVERED:
            for step in steps_around(stride):
                on_frontier[at] |= board[at + step] < COVERED
            interior += int(not on_frontier[at])
            live[at] = not on_frontier[at] or not is_dead(board, stride, chances, at)
            if live[at] and on_frontier[at]:
                best = max(best, 1 - chances[at])
    chosen, found = np.empty(len(board), np.int64), 0
    for at in range(len(board)):
        if live[at] and on_frontier[at]:
            wanted = 1 - chances[at] >= _FRONTIER_WITHIN * best
        elif live[at] and 1 - chances[at] > _INTERIOR_WITHIN * best:
            wanted = interior < _FEW_INTERIOR or count_around(board, stride, at, COVERED) <= 3
            for step in (-2 * stride, -2, 2, 2 * stride):
                wanted |= 0 <= at + step < len(board) and board[at + step] < COVERED
        else:
            wanted = False
        if wanted or (live[at] and bonus[at] > 0 and 1 - chances[at] >= _FRONTIER_WITHIN * best):
            chosen[found] = at
            found += 1
    for at in range(len(board) if found == 0 else 0):
        if board[at] == COVERED:
            chosen[found] = at
            found += 1
    return chosen[:found]


@kernel
def _best_scored(
    board: Array,
    stride: int,
    mines: int,
    log_layouts: float,
    chances: Array,
    candidates: Array,
    shares: Array,
    bonus: Array,
    margin: float,
) -> tuple[int, Array]:
    """The best candidate, and each square's score, which may be 0 if it is not within `margin`."""
    winner, best, work, scores = candidates[0], 0.0, 0, np.zeros(len(board))
    for at in candidates:
        safety = 1 - chances[at]
        max_bonus, floor = min(chances[at], safety), best * (1 - margin)
        if work > LOOKAHEAD_BUDGET or (safety + max_bonus) * (1 + PROGRESS_BONUS) <= floor:
            continue
        pairs, block = bonus[at], 0.0
        for shape, back in (
            (ACROSS, 0),
            (ACROSS, 1),
            (DOWN, 0),
            (DOWN, stride),
            (BLOCK, 0),
            (BLOCK, 1),
            (BLOCK, stride),
            (BLOCK, stride + 1),
        ):
            corner = at - back
            if (
                board[corner] == COVERED
                and missing_mines(board, stride, shape, corner) <= _MOST_MISSING
            ):
                if shares[shape, corner] < 0:
                    shares[shape, corner] = fifty_fifty_share(
                        board, stride, mines, log_layouts, shape, corner
                    )
                if shape == BLOCK:
                    block = max(block, shares[shape, corner])
                else:
                    pairs += shares[shape, corner]
        boost = 1 + _FIFTY_FIFTY_WEIGHT * min(pairs + block, max_bonus) / safety
        score, effort = two_click_score(
            board, stride, mines, log_layouts, at, safety, floor / boost
        )
        work, scores[at] = work + effort, score * boost
        if score * boost > best + _ROUNDING:
            winner, best = at, score * boost

    # A safer square that is safe whenever the winner is can only be better.
    trial = board.copy()
    trial[winner] = SAFE
    propagate(trial, stride, winner, winner)
    status, _, _, given, _ = count_with_chances(trial, stride, mines)
    for at in candidates:
        if status == COUNTED and given[at] == 0 and chances[at] < chances[winner] - _ROUNDING:
            return int(at), scores
    return int(winner), scores
