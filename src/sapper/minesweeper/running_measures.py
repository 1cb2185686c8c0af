"""The measures of a finished game after each of its steps, for its replay."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import lru_cache, reduce

from sapper.core.grid import Rows, to_bits
from sapper.minesweeper import events as ev
from sapper.minesweeper import stats
from sapper.minesweeper.measures import MEASURES, from_counts
from sapper.minesweeper.messages import RunningMeasures
from sapper.minesweeper.state import apply, begin
from sapper.solver.bbbv import groups, lone_numbers
from sapper.solver.layout import NUMBERS, Layout


def running_measures(history: Sequence[tuple[int, list[ev.Event]]]) -> RunningMeasures:
    start = begin(history[0][1][0])
    end = reduce(apply, (event for _, events in history for event in events), start)
    running: RunningMeasures = {"names": list(MEASURES), "steps": []}
    if end.layout is None or (final := stats.report(end)) is None:
        return running
    board, bbbv_left = stats.measure_board(end.layout, end.inherited), _bbbv_counter(end.layout)
    state = start
    for at_ms, events in history:
        state = reduce(apply, events, state)
        counts = stats.count(state, board, bbbv_left(state.rows), state.clock_ms(at_ms))
        running["steps"].append(list(from_counts(asdict(counts), final["level"]).values()))
    return running


def _bbbv_counter(layout: Layout) -> Callable[[Rows], int]:
    """As `bbbv_left`, but it finds the openings once, since a game may have thousands of steps."""
    lone, zeros = lone_numbers(layout), to_bits(layout.rows, "0")
    openings = groups(zeros, layout.width)

    @lru_cache(maxsize=1)
    def openings_left(covered_zeros: int) -> int:
        return sum(1 for opening in openings if opening & covered_zeros)

    def bbbv_left(rows: Rows) -> int:
        covered = ~to_bits(rows, NUMBERS)
        return (lone & covered).bit_count() + openings_left(zeros & covered)

    return bbbv_left
