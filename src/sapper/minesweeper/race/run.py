"""The whole game of a rival or a ghost, worked out before its round begins."""

from dataclasses import dataclass, replace
from functools import reduce

from sapper.minesweeper import events as ev
from sapper.minesweeper.contest import Board, progress, start
from sapper.minesweeper.state import apply, begin

Step = tuple[int, list[ev.Event]]
"""A time, and all that happened then."""
Timeline = tuple[tuple[int, float], ...]
"""(ms since the start, progress) at each change. The last pair is the end of the game."""


@dataclass(frozen=True, slots=True)
class Run:
    steps: list[Step]
    """Step 0 starts the game, and the last one ends it."""
    timeline: Timeline
    time_ms: int | None
    """None unless the board was cleared."""
    mines_hit: int

    def delayed(self, by_ms: int) -> "Run":
        """The same game, begun later. A round's start is fixed only once its runs are ready."""
        steps = [(ms + by_ms, [_delayed(it, by_ms) for it in step]) for ms, step in self.steps]
        return replace(self, steps=steps)


class Recorder:
    """Builds a `Run` step by step."""

    def __init__(self, board: Board, contest: ev.Contest, secret: bytes) -> None:
        events = start(board, contest, secret)
        self.state = reduce(apply, events, begin(events[0]))
        self._contest = contest
        self._steps = [(contest.starts_ms, events)]
        self._timeline = [(0, 0.0)]

    def add(self, at_ms: int, events: list[ev.Event]) -> None:
        self.state = reduce(apply, events, self.state)
        self._steps.append((at_ms, events))
        if (share := progress(self.state)) != self._timeline[-1][1] or self.state.over:
            self._timeline.append((at_ms - self._contest.starts_ms, share))

    def finish(self) -> Run:
        """A game that is still going is closed at the round's limit, as a person's is."""
        if not self.state.over:
            ends_ms = self._contest.ends_ms
            self.add(ends_ms, [ev.ClockStopped(ends_ms), ev.Ended("abandoned")])
        time_ms = self.state.elapsed_ms if self.state.status == "won" else None
        return Run(self._steps, tuple(self._timeline), time_ms, self.state.deaths)


def _delayed(event: ev.Event, by_ms: int) -> ev.Event:
    match event:
        case ev.ClockStarted(ms) | ev.ClockStopped(ms) | ev.Frozen(ms):
            return type(event)(ms + by_ms)
        case ev.Contest():
            return replace(event, starts_ms=event.starts_ms + by_ms, ends_ms=event.ends_ms + by_ms)
    return event
