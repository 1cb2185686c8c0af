"""The rules of Flags: what follows from a command."""

from functools import cache

from sapper.core import chance
from sapper.core.game import IllegalMoveError, Seat
from sapper.core.grid import Grid, Run, Square, to_runs
from sapper.flags import events as ev
from sapper.flags.position import COVERED, MINES, SIDE, bomb_area, goal
from sapper.flags.state import State
from sapper.solver.layout import MINE


def start(options: ev.Options, secret: bytes) -> list[ev.Event]:
    # Ruling: the first click has no protection, so the mines are laid before it.
    mines = chance.shuffler(secret, "flags").sample(list(Grid(SIDE, SIDE)), MINES)
    return [ev.Started(SIDE, SIDE, tuple(sorted(mines)), goal(MINES), secret.hex())]


def decide(state: State, seat: Seat, command: ev.Command) -> list[ev.Event]:
    if state.winner is not None:
        raise IllegalMoveError("This game is over.", "game_over")
    if seat != state.mover:
        raise IllegalMoveError("It is not your turn.", "not_your_turn")
    if command.square not in state.layout.grid:
        row, col = command.square
        raise IllegalMoveError(
            "The board has no row {row}, column {column}.",
            "no_such_square",
            row=row + 1,
            column=col + 1,
        )
    square = command.square
    move = _bomb(state, square) if isinstance(command, ev.Bomb) else _open(state, square)
    found = sum(marks.count(ev.CLAIMS[seat]) for _, _, marks in move.runs)
    return [move, ev.Won(seat)] if found and state.score(seat) + found >= state.goal else [move]


def may_bomb(state: State) -> bool:
    return _allows_bomb(*_movers_standing(state))


@cache  # Every move asks this, and building an exception is slow.
def _allows_bomb(has_bomb: bool, ours: int, theirs: int) -> bool:
    return not bomb_refusal(has_bomb, ours, theirs)


def bomb_refusal(has_bomb: bool, ours: int, theirs: int) -> IllegalMoveError | None:
    """Why a seat with this score may not drop its bomb."""
    if not has_bomb:
        return IllegalMoveError("You have used your bomb.", "bomb_used")
    if ours >= theirs:  # Ruling: a tie is not behind.
        return IllegalMoveError(
            "You can bomb only while behind, and it is {ours} to {theirs}.",
            "bomb_not_behind",
            ours=ours,
            theirs=theirs,
        )
    return None


def _movers_standing(state: State) -> tuple[bool, int, int]:
    return state.has_bomb(state.mover), state.score(state.mover), state.score(1 - state.mover)


def _open(state: State, square: Square) -> ev.Opened:
    if not _is_covered(state, square):
        raise IllegalMoveError("That square is already open. Pick a covered one.", "already_open")
    next_seat = state.mover if square in state.layout.mines else 1 - state.mover
    return ev.Opened(state.mover, square, _uncover(state, [square]), next_seat)


def _bomb(state: State, centre: Square) -> ev.Bombed:
    if refusal := bomb_refusal(*_movers_standing(state)):
        raise refusal
    area = bomb_area(state.layout.grid, centre)
    covered = [square for square in area if _is_covered(state, square)]
    if not covered:  # Ruling: such a bomb is refused and kept.
        raise IllegalMoveError(
            "Nothing is covered there, so you keep your bomb.", "nothing_to_bomb"
        )
    # Rulings: zeros spread beyond the area, and the turn passes whatever was found.
    return ev.Bombed(state.mover, (area[0], area[-1]), _uncover(state, covered), 1 - state.mover)


def _is_covered(state: State, square: Square) -> bool:
    return state.rows[square[0]][square[1]] == COVERED


def _uncover(state: State, squares: list[Square]) -> tuple[Run, ...]:
    (row, col), claim = squares[0], ev.CLAIMS[state.mover]
    if len(squares) == 1 and (only := state.layout.rows[row][col]) != "0":
        # Nothing spreads, as in most moves, so the cost of a flood is spared.
        return ((row, col, only.replace(MINE, claim)),)
    marks = state.layout.uncover(state.rows, squares, COVERED)
    return to_runs({square: mark.replace(MINE, claim) for square, mark in marks.items()})
