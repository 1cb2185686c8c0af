"""Draws one of the layouts that fit a counted board, each as likely as any other."""

import math

import numpy as np

from sapper.core.jit import Array, kernel
from sapper.solver.board import COVERED, MINE
from sapper.solver.count import CHOOSE, Count
from sapper.solver.graph import FEWEST, MINES, MOST, OFFSET, SOURCE, TARGET


@kernel
def seed_draws(seed: int) -> None:
    """Seeds this thread's kernels."""
    np.random.seed(seed)


@kernel
def draw_layout(counted: Count, board: Array) -> Array:
    """Which squares are mines. It walks back through the graph, so the count is not in logs."""
    frontier, graph, paths = counted.frontier, counted.graph, counted.paths
    nodes, edges, layers = graph.nodes, graph.edges, graph.layers
    node, laid, draw = len(nodes) - 1, 0, np.random.random()
    for total in range(len(counted.shares)):
        if counted.shares[total] > -np.inf and draw >= 0:
            laid = total
            draw -= math.exp(counted.shares[total]) * paths[nodes[node, OFFSET] + total]

    interior = len(frontier.sizes)  # It is treated as one more box.
    held, room = np.empty(interior + 1, np.int64), np.empty(interior + 1, np.int64)
    held[interior], room[interior] = counted.mines_left - laid, frontier.interior
    for layer in range(len(graph.order) - 1, -1, -1):
        box, chosen = graph.order[layer], 0
        room[box], draw = frontier.sizes[box], np.random.random()
        draw *= paths[nodes[node, OFFSET] + laid]
        for edge in range(layers[layer], layers[layer + 1]):
            source, before = edges[edge, SOURCE], laid - edges[edge, MINES]
            fits = nodes[source, FEWEST] <= before <= nodes[source, MOST]
            if edges[edge, TARGET] == node and fits and draw >= 0:
                ways = CHOOSE[room[box], laid - before] * paths[nodes[source, OFFSET] + before]
                if ways > 0:
                    chosen, draw = edge, draw - ways
        node, held[box] = int(edges[chosen, SOURCE]), edges[chosen, MINES]
        laid -= held[box]

    box_at, mined = np.full(len(board), interior, np.int64), np.empty(len(board), np.bool_)
    for square in range(len(frontier.squares)):
        box_at[frontier.squares[square]] = frontier.box_of[square]
    for at in range(len(board)):
        mined[at] = board[at] == MINE
        if board[at] == COVERED:
            mined[at] = np.random.random() * room[box_at[at]] < held[box_at[at]]
            held[box_at[at]] -= int(mined[at])
            room[box_at[at]] -= 1
    return mined
