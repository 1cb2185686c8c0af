"""Counts the layouts that fit a board, and from that the exact chance on every square.

A forward pass counts the paths to each node by their number of mines. A backward pass weights
each by the ways to finish it, the interior included. Nothing is subtracted and nothing can
underflow, so a chance is 0 or 1 only where that is proved.
"""

import math
from typing import NamedTuple

import numpy as np

from sapper.core.jit import Array, kernel
from sapper.solver.board import COVERED, MINE, NOWHERE
from sapper.solver.frontier import Frontier, find_frontier, greedy_order, scan_order
from sapper.solver.graph import (
    COUNTED,
    FEWEST,
    IMPOSSIBLE,
    MINES,
    MOST,
    OFFSET,
    SOURCE,
    TARGET,
    TOO_HARD,
    Graph,
    build,
)

MAX_NODES, MAX_ENTRIES, MAX_WORK = 1 << 20, 10_000_000, 200_000_000
"""The work budget. A step among logarithms counts as `LOG_COST` steps."""
LOG_COST = 16
_FLOAT_SQUARES = 900
"""2⁹⁰⁰ fits in a float. A longer frontier is counted in logarithms."""
_TINY, _ALMOST_ONE = 1e-300, 1 - 2**-53

CHOOSE = np.array([[math.comb(n, k) for k in range(129)] for n in range(129)], np.float64)


class Count(NamedTuple):
    status: int
    unmet_clue: int
    log_layouts: float
    frontier: Frontier
    group: Array
    graph: Graph
    paths: Array
    """For each node and number of mines, the fillings that lead there."""
    shares: Array
    """For each number of mines on the frontier, the log of one such filling's probability."""
    in_logs: bool
    mines_left: int


@kernel
def count(board: Array, stride: int, mines: int) -> Count:
    """Counts a board after `propagate`. `mines` includes those already marked on it."""
    frontier = find_frontier(board, stride)
    order, group = greedy_order(frontier)
    capacity = 256
    while capacity < 4 * len(order):
        capacity *= 4
    graph = build(board, frontier, order, capacity)
    while graph.status == TOO_HARD and capacity < MAX_NODES:
        capacity = min(capacity * 16, MAX_NODES)
        graph = build(board, frontier, order, capacity)
        if graph.status == TOO_HARD:
            graph = build(
                board, frontier, scan_order(frontier, stride, len(board) // stride), capacity
            )

    left, in_logs = mines - frontier.mines_found, len(frontier.squares) > _FLOAT_SQUARES
    status, unmet_clue, log_layouts = graph.status, graph.unmet_clue, -np.inf
    work = graph.work * (LOG_COST if in_logs else 1)
    if status == COUNTED and (graph.entries > MAX_ENTRIES or work > MAX_WORK):
        status = TOO_HARD
    if status == COUNTED:
        paths = _count_paths(graph, frontier.sizes, in_logs)
        shares, log_layouts = _shares_by_total(graph, paths, in_logs, frontier.interior, left)
        status, unmet_clue = (IMPOSSIBLE if log_layouts == -np.inf else COUNTED), NOWHERE
    else:
        paths = shares = np.empty(0)
    return Count(
        status, unmet_clue, log_layouts, frontier, group, graph, paths, shares, in_logs, left
    )


@kernel
def _add_logs(one: float, other: float) -> float:
    if min(one, other) == -np.inf:
        return max(one, other)
    return max(one, other) + math.log1p(math.exp(-abs(one - other)))


@kernel
def _count_paths(graph: Graph, sizes: Array, in_logs: bool) -> Array:
    nodes, edges, layers = graph.nodes, graph.edges, graph.layers
    paths = np.full(graph.entries, -np.inf if in_logs else 0.0)
    paths[0] = 0.0 if in_logs else 1.0
    for layer in range(len(graph.order)):
        size = sizes[graph.order[layer]]
        for edge in range(layers[layer], layers[layer + 1]):
            source, mines = edges[edge, SOURCE], edges[edge, MINES]
            ways, here = CHOOSE[size, mines], nodes[source, OFFSET]
            there = nodes[edges[edge, TARGET], OFFSET] + mines
            if in_logs:
                ways = math.log(ways)
                for laid in range(nodes[source, FEWEST], nodes[source, MOST] + 1):
                    paths[there + laid] = _add_logs(paths[there + laid], paths[here + laid] + ways)
            else:
                for laid in range(nodes[source, FEWEST], nodes[source, MOST] + 1):
                    paths[there + laid] += paths[here + laid] * ways
    return paths


@kernel
def _shares_by_total(
    graph: Graph, paths: Array, in_logs: bool, interior: int, left: int
) -> tuple[Array, float]:
    """`Count.shares` and `Count.log_layouts`."""
    nodes = graph.nodes
    least, most = max(nodes[-1, FEWEST], left - interior), min(nodes[-1, MOST], left)
    shares = np.full(nodes[-1, MOST] + 1, -np.inf)
    if least > most:
        return shares, -np.inf
    # Ways to fill the interior, relative to those at `least`, which keeps the ratios precise.
    ways, total = 0.0, -np.inf
    for laid in range(least, most + 1):
        if laid > least:
            ways += math.log((left - laid + 1) / (interior - left + laid))
        fillings = paths[nodes[-1, OFFSET] + laid]
        if fillings > (-np.inf if in_logs else 0.0):
            shares[laid] = ways
            total = _add_logs(total, ways + (fillings if in_logs else math.log(fillings)))
    if total > -np.inf:
        for laid in range(least, most + 1):
            shares[laid] -= total
    inside = left - least
    scale = math.lgamma(interior + 1) - math.lgamma(inside + 1) - math.lgamma(interior - inside + 1)
    return shares, total + scale


@kernel
def _chance(mined: float, clear: float) -> float:
    if mined == 0 or clear == 0:
        return 0.0 if mined == 0 else 1.0
    return min(mined / (mined + clear), _ALMOST_ONE)


@kernel
def chances_of(counted: Count, board: Array) -> Array:
    """The chance of a mine on each square of a board whose count succeeded."""
    frontier, graph, paths, in_logs = (
        counted.frontier,
        counted.graph,
        counted.paths,
        counted.in_logs,
    )
    nodes, edges, layers = graph.nodes, graph.edges, graph.layers
    completions = np.full(graph.entries, -np.inf if in_logs else 0.0)
    mined = clear = 0.0
    for laid in range(len(counted.shares)):
        share, entry = counted.shares[laid], nodes[-1, OFFSET] + laid
        if share > -np.inf:
            completions[entry] = share if in_logs else max(math.exp(share), _TINY)
            mass = math.exp(share + paths[entry]) if in_logs else completions[entry] * paths[entry]
            mined += max(mass, _TINY) * (counted.mines_left - laid)
            clear += max(mass, _TINY) * (frontier.interior - counted.mines_left + laid)
    inside = _chance(mined, clear)

    by_box = np.empty(len(graph.order))
    for layer in range(len(graph.order) - 1, -1, -1):
        size = frontier.sizes[graph.order[layer]]
        mined = clear = 0.0
        for edge in range(layers[layer], layers[layer + 1]):
            source, mines = edges[edge, SOURCE], edges[edge, MINES]
            ways, here, mass = CHOOSE[size, mines], nodes[source, OFFSET], 0.0
            there = nodes[edges[edge, TARGET], OFFSET] + mines
            if in_logs:
                ways = math.log(ways)
                for laid in range(nodes[source, FEWEST], nodes[source, MOST] + 1):
                    onward = completions[there + laid] + ways
                    if onward + paths[here + laid] > -np.inf:
                        completions[here + laid] = _add_logs(completions[here + laid], onward)
                        mass += max(math.exp(onward + paths[here + laid]), _TINY)
            else:
                for laid in range(nodes[source, FEWEST], nodes[source, MOST] + 1):
                    onward = completions[there + laid] * ways
                    completions[here + laid] += onward
                    mass += onward * paths[here + laid]
            mined += mass * mines
            clear += mass * (size - mines)
        by_box[graph.order[layer]] = _chance(mined, clear)

    chances = np.empty(len(board))
    for at in range(len(board)):
        chances[at] = inside if board[at] == COVERED else 1.0 * (board[at] == MINE)
    for square in range(len(frontier.squares)):
        chances[frontier.squares[square]] = by_box[frontier.box_of[square]]
    return chances


@kernel
def count_with_chances(board: Array, stride: int, mines: int) -> tuple[int, int, float, Array, int]:
    """The status, the unmet clue, the log of the layout count, the chances and the work done."""
    counted = count(board, stride, mines)
    chances = chances_of(counted, board) if counted.status == COUNTED else np.empty(0)
    work = MAX_WORK if counted.status == TOO_HARD else counted.graph.work
    work = work * (LOG_COST if counted.in_logs else 1) + len(board)
    return counted.status, counted.unmet_clue, counted.log_layouts, chances, work
