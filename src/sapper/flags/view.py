"""What a page may see of a game of Flags: the open board, and the other mines only at the end."""

from functools import cache

from sapper.core.codec import kind_of
from sapper.core.game import Seat
from sapper.core.grid import Grid, Rows, find, paint, tally
from sapper.flags import events as ev
from sapper.flags import messages
from sapper.flags.position import COVERED, bomb_area
from sapper.flags.rules import bomb_refusal
from sapper.flags.state import State
from sapper.solver.layout import MINE

SEATS = (0, 1)


def view(state: State) -> messages.View:
    grid = state.layout.grid
    return {
        **table(state),
        "width": grid.width,
        "height": grid.height,
        "mines": len(state.layout.mines),
        "goal": state.goal,
        "reach": {"rows": _reach(grid.height), "cols": _reach(grid.width)},
    }


def show(after: State, event: ev.Event) -> messages.Shown | None:
    if isinstance(event, ev.Started):
        return None
    return {"kind": kind_of(type(event)), "seat": event.seat, "table": table(after)}


def table(state: State) -> messages.Table:
    scores, bombs = [state.score(seat) for seat in SEATS], [state.has_bomb(seat) for seat in SEATS]
    return {
        "rows": state.rows if state.winner is None else _with_unfound_mines(state),
        "scores": scores,
        "bombs": bombs,
        "no_bomb": [_why_no_bomb(bombs[seat], scores[seat], scores[1 - seat]) for seat in SEATS],
        "last": [_last_move(state, seat) for seat in SEATS],
        "mover": state.mover,
        "turn": len(state.moves),
        "winner": state.winner,
    }


# Every move needs this twice, and building an exception is slow. Its text is not cached, because
# that is in the language of whoever reads it.
_cached_refusal = cache(bomb_refusal)


def _why_no_bomb(has_bomb: bool, ours: int, theirs: int) -> str | None:
    refusal = _cached_refusal(has_bomb, ours, theirs)
    return str(refusal) if refusal else None


def _with_unfound_mines(state: State) -> Rows:
    unfound = state.layout.mines.intersection(find(state.rows, COVERED))
    return paint(state.rows, [(row, col, MINE) for row, col in unfound])


def _last_move(state: State, seat: Seat) -> messages.LastMove | None:
    move = next((move for move in reversed(state.moves) if move.seat == seat), None)
    if move is None:
        return None
    marks = [marks for _, _, marks in move.runs]
    return {
        "bomb": isinstance(move, ev.Bombed),
        "corners": move.corners if isinstance(move, ev.Bombed) else (move.square, move.square),
        "opened": sum(map(len, marks)),
        "found": tally(marks, ev.CLAIMS),
    }


def _reach(length: int) -> list[tuple[int, int]]:
    areas = [bomb_area(Grid(length, 1), (0, line)) for line in range(length)]
    return [(area[0][1], area[-1][1]) for area in areas]
