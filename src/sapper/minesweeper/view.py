"""What a player may see of a Minesweeper game."""

from dataclasses import asdict, dataclass
from typing import cast

from sapper.core.codec import kind_of
from sapper.core.grid import Rows, Run, Square, find, paint, tally
from sapper.core.i18n import tr
from sapper.core.scores import coded, in_words
from sapper.minesweeper import events as ev
from sapper.minesweeper.exportable import export_formats
from sapper.minesweeper.messages import ContestView, Panel, Patch, Source, View
from sapper.minesweeper.sizes import Size, level_of
from sapper.minesweeper.state import COVERED, EXPLODED, FLAG, OPENABLE, State, Status
from sapper.minesweeper.stats import UNRANKED, report
from sapper.solver.errors import NO_LAYOUT_WORDING
from sapper.solver.layout import MINE

WRONG_FLAG = "W"


@dataclass(frozen=True, slots=True)
class Observation:
    """What the player knows, which is all that advice is worked out from."""

    size: Size
    rows: Rows
    status: Status = "playing"
    mines_left: int = 0
    hit: tuple[Square, ...] = ()
    """Every mine that went off, even if the move was taken back."""
    start_at: Square | None = None
    before_blast: Rows | None = None
    """The board before the click that hit a mine, unless that was taken back."""
    chorded: bool = False
    """Whether the latest click was a chord."""
    hinted: bool = False
    """Whether the game is already unranked for taking help."""
    contest: ev.ContestType | None = None


def observe(state: State) -> Observation:
    return Observation(
        state.size,
        visible_rows(state),
        state.status,
        _mines_left(state),
        _hit(state),
        _start_at(state),
        _before_blast(state),
        state.chorded,
        hinted="hint" in state.unranked,
        contest=state.contest.type if state.contest else None,
    )


def view(state: State) -> View:
    level, before = level_of(state.size), _before_blast(state)
    return {
        "width": state.size.width,
        "height": state.size.height,
        "mines": state.size.mines,
        "level": tr(level.title) if level else None,
        "first_click": state.setup.first_click,
        "undo": state.setup.undo,
        "no_guess": state.setup.no_guess,
        "grade": state.setup.grade,
        "rows": visible_rows(state),
        "hit": _hit(state),
        "blast": {"before": before, "chord": state.chorded} if before else None,
        "imported": _source(state.imported) if state.imported else None,
        "exports": [] if state.concealed else export_formats(state),
        "contest": _contest(state),
        **_panel(state),
    }


def _contest(state: State) -> ContestView | None:
    if state.contest is None:
        return None
    level = level_of(state.size)
    return cast("ContestView", asdict(state.contest) | {"level": level.name if level else None})


def show(after: State, event: ev.Event) -> Patch | None:
    runs: tuple[Run, ...] = ()
    match event:
        case ev.Started() | ev.Dealt() | ev.Clicked() | ev.ClockStopped():
            return None
        case ev.Opened() | ev.Undone():
            runs = event.runs
        case ev.Marked(square, mark):
            runs = ((*square, mark),)
        case ev.Exploded(squares):
            runs = tuple((*square, EXPLODED) for square in squares)
        case ev.Paused() | ev.Resumed() | ev.Ended():
            runs = _whole_board(after)
    # mypy wants even a NotRequired key to be in what is unpacked.
    patch: Patch = {"kind": kind_of(type(event)), "runs": runs, **_panel(after)}  # type: ignore[typeddict-item]
    if isinstance(event, (ev.Paused, ev.Resumed)):
        patch["masking"] = True
    return patch


def _whole_board(state: State) -> tuple[Run, ...]:
    return tuple((row, 0, line) for row, line in enumerate(visible_rows(state)))


def _panel(state: State) -> Panel:
    return {
        "status": state.status,
        "mines_left": _mines_left(state),
        "deaths": state.deaths,
        "nf": not state.flagged,
        "elapsed_ms": state.elapsed_ms,
        "running_since_ms": state.running_since_ms,
        "unranked": [tr(UNRANKED[reason]) for reason in state.unranked],
        "unranked_reasons": [coded(reason) for reason in state.unranked],
        "statistics": report(state),
        "cramped": state.cramped,
        "dealing": state.dealing is not None,
        "refusal": in_words([state.refusal], NO_LAYOUT_WORDING) if state.refusal else None,
        "refusal_reason": state.refusal,
        "start_at": _start_at(state),
        "frozen_until_ms": state.frozen_until_ms,
        "concealed": state.concealed,
    }


def _source(imported: ev.Imported) -> Source:
    return {"program": imported.program, "name": imported.name, "mode": imported.mode}


def _mines_left(state: State) -> int:
    found = tally(state.rows, FLAG + EXPLODED if state.frozen_until_ms else FLAG)
    return 0 if state.status == "won" else state.size.mines - found


def _start_at(state: State) -> Square | None:
    # A restarted layout cannot move its mines away from the first click, so a safe one is shown.
    return state.first if state.status == "ready" else state.safe_start


def _hit(state: State) -> tuple[Square, ...]:
    return () if state.status == "paused" else state.hit


def _before_blast(state: State) -> Rows | None:
    went_on = state.frozen_until_ms is not None
    return state.before_click if tally(state.rows, EXPLODED) and not went_on else None


def visible_rows(state: State) -> Rows:
    if state.status == "paused":
        return state.size.grid.filled(COVERED)
    if state.layout is None or state.concealed or state.status not in ("won", "lost"):
        return state.rows
    mines, shown = state.layout.mines, FLAG if state.status == "won" else MINE
    unfound = [(row, col, shown) for row, col in mines if state.rows[row][col] in OPENABLE]
    flags = find(state.rows, FLAG) if tally(state.rows, FLAG) else []
    wrong = [(*square, WRONG_FLAG) for square in flags if square not in mines]
    return paint(state.rows, unfound + wrong)
