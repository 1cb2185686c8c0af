"""What races and daily boards share: many games on one layout, which stays secret meanwhile."""

import hashlib
from dataclasses import dataclass, replace

from sapper.core.game import IllegalMoveError
from sapper.core.grid import Square, tally, to_runs
from sapper.minesweeper import events as ev
from sapper.minesweeper.sizes import Size
from sapper.minesweeper.state import COVERED, State
from sapper.solver.layout import NUMBERS, Layout

FREEZE_MS = 5000


@dataclass(frozen=True, slots=True)
class Board:
    layout: Layout
    first: Square
    """The click that every player is given."""
    no_guess: bool = True


def start(board: Board, contest: ev.Contest, secret: bytes) -> list[ev.Event]:
    """The first events of one player's game. Its clock runs from the contest's start."""
    layout = board.layout
    size = Size(layout.width, layout.height, len(layout.mines))
    opening = layout.uncover(size.grid.filled(COVERED), [board.first], COVERED)
    return [
        ev.Started(
            size.width, size.height, size.mines, "safe", False, secret.hex(), board.no_guess
        ),
        ev.Dealt(tuple(sorted(layout.mines)), board.first),
        contest,
        ev.Unranked(contest.type),
        ev.Opened(to_runs(opening)),
        ev.ClockStarted(contest.starts_ms),
    ]


def check_command(state: State, contest: ev.Contest, command: ev.Command, at_ms: int) -> None:
    if isinstance(command, ev.Abandon):
        return
    if at_ms < contest.starts_ms:
        raise IllegalMoveError("The round has not begun.", "round_not_begun")
    if contest.type == "race" and at_ms >= contest.ends_ms:
        raise IllegalMoveError("The time for this round is up.", "round_over")
    if isinstance(command, ev.Pause | ev.Undo | ev.AskHelp):
        raise IllegalMoveError(
            "A race or a daily board has no pause, undo or hint.", "no_help_in_contest"
        )
    if not isinstance(command, ev.GiveUp) and at_ms < (state.frozen_until_ms or 0):
        raise IllegalMoveError("You hit a mine, so you must wait five seconds.", "frozen")


def progress(state: State) -> float:
    """The share of the safe squares that the player has opened, not counting the given ones."""
    given = tally(state.inherited or (), NUMBERS)
    to_open = state.size.width * state.size.height - state.size.mines - given
    return (tally(state.rows, NUMBERS) - given) / to_open if to_open else 1.0


def layout_key(layout: Layout) -> str:
    text = f"{layout.width}x{layout.height} {sorted(layout.mines)}"
    return hashlib.sha256(text.encode()).hexdigest()


# The next four are the listing's `SharedBoards`.


def board_key(state: State) -> str | None:
    """None if the layout was dealt for this game alone, which spares most games a query."""
    given = state.contest or state.imported or {"restart", "file"} & set(state.unranked)
    return layout_key(state.layout) if given and state.layout else None


def knows_board(state: State) -> bool:
    """Outside a contest, a game on its layout can only have been made by someone who knew it."""
    return state.contest is None or state.status == "won"


def starts_ms(state: State) -> int:
    return state.contest.starts_ms if state.contest else 0


def conceal(state: State, keep_own: bool) -> State:
    if keep_own:
        return replace(state, concealed="mines")
    covered = state.size.grid.filled(COVERED)
    status = state.status if state.over else "ready"
    return State(
        state.setup,
        state.size,
        covered,
        covered,
        status,
        unranked=state.unranked,
        contest=state.contest,
        concealed="board",
    )
