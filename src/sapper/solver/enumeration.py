"""Lists every layout that fits a counted board."""

import numpy as np

from sapper.core.jit import Array, kernel
from sapper.solver.count import CHOOSE, Count
from sapper.solver.graph import FEWEST, MINES, MOST, OFFSET, SOURCE, TARGET

MAX_SQUARES = len(CHOOSE) - 1


@kernel
def list_layouts(counted: Count, squares: Array, total: int) -> Array:
    """For each of the `total` layouts, which of `squares` (all the covered ones) are mines.

    Each layout is found from its rank, by walking back through the graph.
    """
    frontier, graph, paths = counted.frontier, counted.graph, counted.paths
    nodes, edges, layers = graph.nodes, graph.edges, graph.layers
    interior = len(frontier.sizes)  # It is treated as one more box.
    box_of = np.full(len(squares), interior, np.int64)
    for square in range(len(squares)):
        for other in range(len(frontier.squares)):
            if frontier.squares[other] == squares[square]:
                box_of[square] = frontier.box_of[other]
    held, room = np.empty(interior + 1, np.int64), np.empty(interior + 1, np.int64)
    picks, mined = np.empty(interior + 1, np.int64), np.zeros((total, len(squares)), np.bool_)

    for layout in range(total):
        rank, node, laid = layout, len(nodes) - 1, 0
        for laid in range(len(counted.shares)):
            if counted.shares[laid] > -np.inf:
                held[interior], room[interior] = counted.mines_left - laid, frontier.interior
                ways = int(CHOOSE[frontier.interior, held[interior]])
                through = ways * int(paths[nodes[node, OFFSET] + laid])
                if rank < through:
                    rank, picks[interior] = divmod(rank, ways)
                    break
                rank -= through
        for layer in range(len(graph.order) - 1, -1, -1):
            box = graph.order[layer]
            for edge in range(layers[layer], layers[layer + 1]):
                source, before = int(edges[edge, SOURCE]), laid - int(edges[edge, MINES])
                if edges[edge, TARGET] != node:
                    continue
                if nodes[source, FEWEST] <= before <= nodes[source, MOST]:
                    held[box], room[box] = laid - before, frontier.sizes[box]
                    ways = int(CHOOSE[room[box], held[box]])
                    through = ways * int(paths[nodes[source, OFFSET] + before])
                    if rank < through:
                        rank, picks[box] = divmod(rank, ways)
                        node, laid = source, before
                        break
                    rank -= through
        for square in range(len(squares)):
            box = box_of[square]
            room[box] -= 1
            with_mine = int(CHOOSE[room[box], held[box] - 1]) if held[box] else 0
            if picks[box] < with_mine:
                mined[layout, square] = True
                held[box] -= 1
            else:
                picks[box] -= with_mine
    return mined
