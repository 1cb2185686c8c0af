"""Every way to fill the frontier, as paths through a layered graph.

Layer n decides how many mines the nth box holds. A node is what the unfinished clues still
need, so fillings that agree on that share a node, and a long frontier costs only its length.
"""

from typing import NamedTuple

import numpy as np

from sapper.core.jit import Array, kernel
from sapper.solver.frontier import Frontier

COUNTED, IMPOSSIBLE, TOO_HARD = 0, 1, 2

KEY, KEY_2, FEWEST, MOST, OFFSET = range(5)
"""A node's columns: its needs, four bits each; the range of mines on paths to it; and where its
table lies, such that `OFFSET + mines` is the entry for that many mines."""
SOURCE, TARGET, MINES = range(3)
"""An edge's columns."""

_SLOTS_IN_KEY = 15
_SLOTS = 2 * _SLOTS_IN_KEY


class Graph(NamedTuple):
    status: int
    unmet_clue: int
    """If IMPOSSIBLE, the clue at which the last path ended."""
    order: Array
    nodes: Array
    edges: Array
    layers: Array
    """The edges of layer n run from `layers[n]` to `layers[n + 1]`."""
    entries: int
    work: int


@kernel
def build(board: Array, frontier: Frontier, order: Array, capacity: int) -> Graph:
    """`capacity` is the most nodes allowed, and a power of two."""
    clues_of_box, clue_at, sizes = frontier.clues_of_box, frontier.clue_at, frontier.sizes
    nodes, edges = np.empty((capacity, 5), np.int64), np.empty((3 * capacity, 3), np.int32)
    layers, table = np.zeros(len(order) + 1, np.int64), np.zeros(2 * capacity, np.int32)
    slot_of, room = np.full(len(clue_at), -1, np.int64), np.zeros(len(clue_at), np.int64)
    for box in range(len(sizes)):
        for column in range(1, clues_of_box[box, 0] + 1):
            room[clues_of_box[box, column]] += sizes[box]
    for column in range(5):
        nodes[0, column] = 0
    status, unmet_clue, slots_taken = COUNTED, 0, 0
    begin, node_count, edge_count, entries, work = 0, 1, 0, 1, 0

    for layer in range(len(order)):
        box = order[layer]
        fresh = fresh_2 = unit = unit_2 = 0
        for column in range(1, clues_of_box[box, 0] + 1):
            clue, need = clues_of_box[box, column], 0
            if slot_of[clue] < 0:
                slot, need = 0, int(board[clue_at[clue]])
                while slots_taken >> slot & 1:
                    slot += 1
                slot_of[clue] = slot
                slots_taken |= 1 << slot
            room[clue] -= sizes[box]
            if slot_of[clue] < _SLOTS_IN_KEY:
                unit += 1 << 4 * slot_of[clue]
                fresh += need << 4 * slot_of[clue]
            elif slot_of[clue] < _SLOTS:
                unit_2 += 1 << 4 * (slot_of[clue] - _SLOTS_IN_KEY)
                fresh_2 += need << 4 * (slot_of[clue] - _SLOTS_IN_KEY)
            else:
                return Graph(TOO_HARD, 0, order, nodes, edges, layers, 0, 0)

        end = node_count
        for source in range(begin, end):
            if node_count + 9 > capacity or edge_count + 9 > len(edges):
                return Graph(TOO_HARD, 0, order, nodes, edges, layers, 0, 0)
            needs, needs_2 = nodes[source, KEY] + fresh, nodes[source, KEY_2] + fresh_2
            least, most = 0, sizes[box]
            for column in range(1, clues_of_box[box, 0] + 1):
                clue = clues_of_box[box, column]
                slot = slot_of[clue]
                if slot < _SLOTS_IN_KEY:
                    need = needs >> 4 * slot & 15
                else:
                    need = needs_2 >> 4 * (slot - _SLOTS_IN_KEY) & 15
                least, most = max(least, need - room[clue]), min(most, need)
            for mines in range(least, most + 1):
                key, key_2 = needs - mines * unit, needs_2 - mines * unit_2
                fewest, greatest = nodes[source, FEWEST] + mines, nodes[source, MOST] + mines
                place = ((key + key_2 * 3) % 2147483629 * 2654435761 >> 20) & (len(table) - 1)
                # Entries of earlier layers count as empty, so the table is never cleared.
                target = int(table[place])
                while target >= end and (nodes[target, KEY], nodes[target, KEY_2]) != (key, key_2):
                    place = (place + 1) & (len(table) - 1)
                    target = int(table[place])
                if target < end:
                    target = table[place] = node_count
                    node_count += 1
                    nodes[target, KEY], nodes[target, KEY_2] = key, key_2
                else:
                    fewest = min(fewest, nodes[target, FEWEST])
                    greatest = max(greatest, nodes[target, MOST])
                nodes[target, FEWEST], nodes[target, MOST] = fewest, greatest
                edges[edge_count, SOURCE], edges[edge_count, TARGET] = source, target
                edges[edge_count, MINES] = mines
                edge_count += 1
                work += nodes[source, MOST] - nodes[source, FEWEST] + 1

        for node in range(end, node_count):
            nodes[node, OFFSET] = entries - nodes[node, FEWEST]
            entries += nodes[node, MOST] - nodes[node, FEWEST] + 1
        for column in range(1, clues_of_box[box, 0] + 1):
            clue = clues_of_box[box, column]
            if room[clue] == 0 or column == 1:
                unmet_clue = clue_at[clue]
            if room[clue] == 0:
                slots_taken &= ~(1 << slot_of[clue])
        if node_count == end:
            status = IMPOSSIBLE
            break
        begin, layers[layer + 1] = end, edge_count
    return Graph(status, unmet_clue, order, nodes[:node_count], edges, layers, entries, work)
