"""Writes a finished game as EVF, with the mouse events that its clicks imply."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import floor

from sapper.core.grid import Square
from sapper.minesweeper import events as ev
from sapper.minesweeper.exportable import evf_refusal
from sapper.minesweeper.formats import evf
from sapper.minesweeper.formats.recording import Action, Recording, ReplayError
from sapper.minesweeper.formats.replay import Sample, Step
from sapper.minesweeper.state import FLAG, State, apply, begin

SQUARE_PX = 16
_GESTURES = {"left": ("lc", "lr"), "right": ("rc", "rr"), "chord": ("lc", "rc", "lr", "rr")}


@dataclass
class _Timeline:
    """The game on its own clock, with no pauses and no move that was taken back."""

    state: State
    clicks: list[tuple[int, ev.Clicked]] = field(default_factory=list)
    spans: list[tuple[int, int, int]] = field(default_factory=list)
    """When the clock started and stopped, and what it showed at the start."""

    def record(self, at_ms: int, event: ev.Event) -> None:
        before, self.state = self.state, apply(self.state, event)
        since = before.running_since_ms
        match event:
            case ev.Clicked():
                self.clicks.append((before.clock_ms(at_ms), event))
            case ev.Contest():  # The opening that everyone is given becomes the first click.
                assert before.first is not None
                self.clicks.append((0, ev.Clicked("left", before.first)))
            case ev.Undone() | ev.DealRefused():
                self.clicks.pop()
            # EVF has no question marks, so a right click can only set or lift a flag.
            case ev.Marked((row, col), mark) if (mark == FLAG) == (before.rows[row][col] == FLAG):
                self.clicks.pop()
            case ev.ClockStopped(stop_ms) if since is not None:
                self.spans.append((since, stop_ms, before.elapsed_ms))

    def moves(self, path: Sequence[Sample]) -> Iterator[Action]:
        for ms, x, y in path:
            span = bisect_right(self.spans, ms, key=lambda span: span[0]) - 1
            if span >= 0 and ms < self.spans[span][1]:
                start_ms, _, shown_ms = self.spans[span]
                yield shown_ms + ms - start_ms, "mv", floor(x * SQUARE_PX), floor(y * SQUARE_PX)


def to_evf(steps: Sequence[Step], path: Sequence[Sample], name: str) -> bytes:
    timeline = _Timeline(begin(steps[0][1][0]))
    for at_ms, events in steps:
        for event in events:
            timeline.record(at_ms, event)
    end = timeline.state
    if refusal := evf_refusal(end):
        raise ReplayError(refusal)
    assert end.layout is not None
    actions = _actions(timeline.clicks, sorted(timeline.moves(path), key=_time), end.elapsed_ms)
    player = end.imported.name if end.imported else name
    return evf.write(
        Recording(end.layout, actions, "Sapper", player, _mode(end), square_px=SQUARE_PX),
        won=end.status == "won",
        nf=not end.flagged,
        elapsed_ms=end.elapsed_ms,
        started_ms=(end.imported.played_ms or 0) if end.imported else timeline.spans[0][0],
    )


def _actions(
    clicks: Sequence[tuple[int, ev.Clicked]], moves: Sequence[Action], end_ms: int
) -> list[Action]:
    actions: list[Action] = []
    latest = moved = 0
    for ms, click in clicks:
        latest = min(max(latest, ms), end_ms)
        due = bisect_right(moves, latest, key=_time)
        actions += moves[moved:due]
        moved = due
        x, y = _click_point(click.square, actions)
        actions += [(latest, kind, x, y) for kind in ("mv", *_GESTURES[click.button])]
    if latest < end_ms:  # The player gave up, some time after the last click.
        actions += moves[moved:]
        actions.append((end_ms, "mv", *actions[-1][2:]))
    return actions


def _click_point(square: Square, actions: Sequence[Action]) -> tuple[int, int]:
    """Where the pointer is, if that is on the square, and otherwise the square's middle."""
    for _, _, x, y in actions[-1:]:
        if (y // SQUARE_PX, x // SQUARE_PX) == square:
            return x, y
    return square[1] * SQUARE_PX + SQUARE_PX // 2, square[0] * SQUARE_PX + SQUARE_PX // 2


def _time(action: Action) -> int:
    return action[0]


def _mode(end: State) -> str:
    if end.imported:
        return end.imported.mode
    if {"undo", "pause", "hint"}.intersection(end.unranked):
        return "cheat"
    if set(end.unranked) - {"custom", "opening"}:
        return "known layout"
    if end.setup.no_guess:
        return "no-guess"
    return "opening" if end.setup.first_click == "opening" else "classic"
