"""What a page may see of a Minesweeper game."""

from sapper.core.codec import kind_of
from sapper.core.game import Json
from sapper.core.grid import Rows, Run, find, paint, tally
from sapper.minesweeper import events as ev
from sapper.minesweeper.formats.export import exportable
from sapper.minesweeper.sizes import level_of
from sapper.minesweeper.state import COVERED, EXPLODED, FLAG, OPENABLE, State
from sapper.minesweeper.stats import UNRANKED, report
from sapper.solver.layout import MINE

WRONG_FLAG = "W"


def view(state: State) -> Json:
    level = level_of(state.size)
    return {
        "width": state.size.width,
        "height": state.size.height,
        "mines": state.size.mines,
        "level": level and level.title,
        "first_click": state.setup.first_click,
        "undo": state.setup.undo,
        "no_guess": state.setup.no_guess,
        "rows": _rows(state),
        "hit": () if state.status == "paused" else state.hit,
        "blast": _blast(state),
        "imported": _source(state.imported) if state.imported else None,
        "exports": exportable(state),
        **_panel(state),
    }


def show(after: State, event: ev.Event) -> Json | None:
    """A patch: squares to repaint, and everything around the board."""
    runs: tuple[Run, ...] = ()
    extra: Json = {}
    match event:
        case ev.Started() | ev.Dealt() | ev.Clicked() | ev.ClockStopped():
            return None
        case ev.Opened() | ev.Undone():
            runs = event.runs
        case ev.Marked(square, mark):
            runs = ((*square, mark),)
        case ev.Exploded(squares):
            runs = tuple((*square, EXPLODED) for square in squares)
        case ev.Paused() | ev.Resumed():
            runs, extra = _whole_board(after), {"masking": True}
        case ev.Ended():
            runs = _whole_board(after)
    return {"kind": kind_of(type(event)), "runs": runs, **extra, **_panel(after)}


def _whole_board(state: State) -> tuple[Run, ...]:
    return tuple((row, 0, line) for row, line in enumerate(_rows(state)))


def _panel(state: State) -> Json:
    return {
        "status": state.status,
        "mines_left": 0 if state.status == "won" else state.size.mines - tally(state.rows, FLAG),
        "deaths": state.deaths,
        "nf": not state.flagged,
        "elapsed_ms": state.elapsed_ms,
        "running_since_ms": state.running_since_ms,
        "unranked": [UNRANKED[reason] for reason in state.unranked],
        # An abandoned layout may be played again, and its 3BV would tell something of it.
        "statistics": None if state.status == "abandoned" else report(state),
        "cramped": state.cramped,
        "dealing": state.dealing is not None,
        "refusal": state.refusal,
        # A restarted layout cannot move its mines away, so the page points out where it began.
        "start_at": state.first if state.status == "ready" else state.safe_start,
    }


def _source(imported: ev.Imported) -> Json:
    return {"program": imported.program, "name": imported.name, "mode": imported.mode}


def _blast(state: State) -> Json | None:
    """What the player saw before the click that hit a mine, unless that was taken back."""
    if not tally(state.rows, EXPLODED):
        return None
    return {"before": state.before_click, "chord": state.chorded}


def _rows(state: State) -> Rows:
    if state.status == "paused":
        return state.size.grid.filled(COVERED)
    if state.layout is None or state.status not in ("won", "lost"):
        return state.rows
    mines, shown = state.layout.mines, FLAG if state.status == "won" else MINE
    unfound = [(row, col, shown) for row, col in mines if state.rows[row][col] in OPENABLE]
    wrong = [(*square, WRONG_FLAG) for square in find(state.rows, FLAG) if square not in mines]
    return paint(state.rows, unfound + wrong)
