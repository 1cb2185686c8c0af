"""The state of a Minesweeper game, and how each event changes it."""

from dataclasses import dataclass
from typing import Literal, assert_never

from sapper.core.grid import Rows, Square, paint, tally
from sapper.core.scores import CodedReason
from sapper.minesweeper import events as ev
from sapper.minesweeper.sizes import Size
from sapper.solver.layout import NUMBERS, Layout

COVERED, FLAG, QUESTION, EXPLODED = "H", "F", "?", "X"
OPENABLE = COVERED + QUESTION

Status = Literal["ready", "playing", "paused", "dead", "won", "lost", "abandoned"]
"""A "dead" player has hit a mine and may still take the move back."""
Concealed = Literal["mines", "board"]
"""What is left out while others can still play the layout: the unfound mines, or every square."""


@dataclass(frozen=True)
class State:
    setup: ev.Started
    size: Size
    rows: Rows
    before_click: Rows
    status: Status = "ready"
    layout: Layout | None = None
    first: Square | None = None
    cramped: bool = False
    dealing: Square | None = None
    """The first click, while it waits for a no-guess layout."""
    refusal: CodedReason | None = None
    """Why the last search for one failed."""
    deaths: int = 0
    """Mines that went off, whether or not the move was taken back."""
    hit: tuple[Square, ...] = ()
    """The squares of those mines, in order."""
    chorded: bool = False
    """Whether the latest click was a chord."""
    left_clicks: int = 0
    right_clicks: int = 0
    chords: int = 0
    opening_clicks: int = 0
    """Left clicks that opened a safe square, and chords that opened any square."""
    ever_flagged: int = 0
    """Where the player has put a flag, even one that was lifted again, as in `to_bits`."""
    begun: bool = False
    """Whether the clock has ever run."""
    inherited: Rows | None = None
    """The open squares and marks that it began with, if it was played on from another game."""
    midway: bool = False
    """Whether any of those squares was open."""
    flagged: bool = False
    unranked: tuple[ev.UnrankedReason, ...] = ()
    elapsed_ms: int = 0
    """The time on the clock when it last stopped."""
    running_since_ms: int | None = None
    imported: ev.Imported | None = None
    contest: ev.Contest | None = None
    frozen_until_ms: int | None = None
    concealed: Concealed | None = None
    """Never stored. `contest.conceal` sets it on the copy from which a view is made."""

    @property
    def over(self) -> bool:
        return self.status in ("won", "lost", "abandoned")

    @property
    def safe_start(self) -> Square | None:
        """If the mines were laid before the first click, a safe square, until a number is open."""
        laid_before = not self.over and ("restart" in self.unranked or "file" in self.unranked)
        return self.first if laid_before and not tally(self.rows, NUMBERS) else None

    def clock_ms(self, at_ms: int) -> int:
        """What the stopwatch shows at a time."""
        since_ms = self.running_since_ms
        # The machine's clock may be set back in the middle of a game.
        return self.elapsed_ms + (0 if since_ms is None else max(0, at_ms - since_ms))


def begin(event: ev.Event) -> State:
    assert isinstance(event, ev.Started)
    size = Size(event.width, event.height, event.mines)
    rows = size.grid.filled(COVERED)
    return State(event, size, rows, before_click=rows)


def apply(state: State, event: ev.Event) -> State:
    match event:
        case ev.Started():
            return begin(event)
        case ev.Imported():
            return _with(state, imported=event)
        case ev.DealOrdered(first):
            return _with(state, dealing=first, refusal=None)
        case ev.DealRefused(reason):
            return _with(state, dealing=None, refusal=reason)
        case ev.Dealt(mines, first, cramped):
            layout = Layout(state.size.width, state.size.height, frozenset(mines))
            return _with(state, layout=layout, first=first, cramped=cramped, dealing=None)
        case ev.Contest():
            return _with(state, contest=event)
        case ev.Frozen(until_ms):
            return _with(state, status="playing", frozen_until_ms=until_ms)
        case ev.Clicked(button):
            return _with(
                state,
                before_click=state.rows,
                chorded=button == "chord",
                left_clicks=state.left_clicks + (button == "left"),
                right_clicks=state.right_clicks + (button == "right"),
                chords=state.chords + (button == "chord"),
            )
        case ev.Opened(runs):
            rows = paint(state.rows, runs)
            if not state.begun:
                return _with(state, rows=rows, inherited=rows, midway=True)
            return _with(state, rows=rows, opening_clicks=state.opening_clicks + 1)
        case ev.Marked(square, mark):
            rows = paint(state.rows, [(*square, mark)])
            inherited = state.inherited if state.right_clicks else rows
            flagged = state.flagged or mark == FLAG
            ever = state.ever_flagged
            if mark == FLAG and state.right_clicks:
                ever |= 1 << square[0] * (state.size.width + 1) + square[1]
            return _with(state, rows=rows, inherited=inherited, flagged=flagged, ever_flagged=ever)
        case ev.Exploded(squares):
            rows = paint(state.rows, [(*square, EXPLODED) for square in squares])
            hit = (*state.hit, *squares)
            # As in ms-toollib, a fatal chord counts, even if it opened nothing but mines.
            opening = state.opening_clicks + (state.chorded and state.rows == state.before_click)
            return _with(
                state, rows=rows, status="dead", deaths=len(hit), hit=hit, opening_clicks=opening
            )
        case ev.Undone(runs):
            return _with(state, rows=paint(state.rows, runs), status="playing")
        case ev.ClockStarted(at_ms):
            return _with(state, running_since_ms=at_ms, status="playing", begun=True)
        case ev.ClockStopped(at_ms):
            return _with(state, elapsed_ms=state.clock_ms(at_ms), running_since_ms=None)
        case ev.Paused():
            return _with(state, status="paused")
        case ev.Resumed():
            return _with(state, status="playing")
        case ev.Unranked(reason):
            return _with(state, unranked=tuple(dict.fromkeys((*state.unranked, reason))))
        case ev.Ended(outcome):
            # Ruling: a game that is left on the mine that went off is lost. It is decided here, and
            # not in the rules, so that it holds for the games already stored.
            lost = outcome == "abandoned" and state.status == "dead"
            return _with(state, status="lost" if lost else outcome)
        case _:
            assert_never(event)


def _with(state: State, **changes: object) -> State:
    """As `dataclasses.replace`, which is too slow for a file of thousands of clicks."""
    changed = object.__new__(State)
    vars(changed).update(vars(state), **changes)
    return changed
