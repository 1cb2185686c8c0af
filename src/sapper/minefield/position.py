"""A Minefield position, and the rules of a single move."""

import operator
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from sapper.core.arrays import plain, plain_within
from sapper.core.codec import parse
from sapper.core.drawing import BLUE, GREY, Cell, draw_html, draw_text
from sapper.core.game import IllegalMoveError, Json
from sapper.core.grid import Grid, Square

Side = Literal["south", "north"]
Origin = Square | Literal["home"]
Target = Square | Literal["off"]

SIDES: tuple[Side, Side] = ("south", "north")
LENGTH, MARKERS, DICE, FACES, DETONATOR_FACES = 6, 4, 3, 6, 8
STANDARD_GOAL, SHORT_GOAL = 4, 2
EXIT_FACE = 1
BOARD = Grid(LENGTH, LENGTH)
ENTRY_ROW: dict[Side, int] = {"south": LENGTH - 1, "north": 0}
OTHER: dict[Side, Side] = {"south": "north", "north": "south"}

SQUARES = tuple(BOARD)

_JSON_DEPTH = 4  # The deepest value is `data["markers"][side][marker][0]`.
_COLOURS = {"south": ("#fff", BLUE), "north": ("#222", "#f5b532")}
_STEPS = {square: BOARD.beside(square) for square in BOARD}


class Move(NamedTuple):
    origin: Origin
    target: Target

    def to_dict(self) -> Json:
        return {"from": _to_json(self.origin), "to": _to_json(self.target)}


def read_move(move: Move) -> Move:
    """With squares as tuples of Python's integers, though they come as lists or from NumPy."""
    try:
        origin, target = move
        return Move(_read_place(origin, "home"), _read_place(target, "off"))
    except (TypeError, ValueError):
        raise ValueError(
            f'A move is from a square or "home" to a square or "off", not {move!r:.60}.'
        ) from None


def _read_place(place: Any, word: str) -> Any:
    if isinstance(place, str) and place == word:
        return word
    row, col = place
    return operator.index(row), operator.index(col)


def _as_tuples(table: Any) -> tuple[tuple[int, ...], ...]:
    return tuple(map(tuple, plain_within(table, 2)))


_ENTRIES = {
    side: [Move("home", (row, col)) for col in range(LENGTH)] for side, row in ENTRY_ROW.items()
}
_MOVES_FROM = {origin: [Move(origin, step) for step in steps] for origin, steps in _STEPS.items()}


@dataclass(frozen=True, slots=True)
class Team:
    """One side's four markers."""

    squares: tuple[Square, ...] = ()
    home: int = MARKERS
    off: int = 0

    def __post_init__(self) -> None:
        if type(self.squares) is not tuple:
            object.__setattr__(self, "squares", _as_tuples(self.squares))

    def moved(self, origin: Origin, target: Origin | Target) -> "Team":
        squares = [square for square in self.squares if square != origin]
        if not isinstance(target, str):
            squares.append(target)
        home = self.home - (origin == "home") + (target == "home")
        return Team(tuple(sorted(squares)), home, self.off + (target == "off"))


@dataclass(frozen=True, slots=True)
class Position:
    """All that both players see. `dice` are the mover's active dice."""

    board: tuple[tuple[int, ...], ...]
    frozen: frozenset[Square] = frozenset()
    south: Team = Team()
    north: Team = Team()
    first: Side = "south"
    turn: Side = "south"
    dice: tuple[int, ...] = ()
    goal: int = STANDARD_GOAL

    def __post_init__(self) -> None:
        # Arrays and lists are converted, as a position must compare, hash and never change.
        if type(self.board) is not tuple:
            object.__setattr__(self, "board", _as_tuples(self.board))
        if type(self.frozen) is not frozenset:
            object.__setattr__(self, "frozen", frozenset(_as_tuples(self.frozen)))
        if type(self.dice) is not tuple:
            object.__setattr__(self, "dice", tuple(plain_within(self.dice, 1)))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Position":
        """Reads what `to_dict` writes. Raises ValueError, with the cause, for anything else."""
        parsed = parse(_PositionJson, plain_within(data, _JSON_DEPTH))
        south, north = (
            Team(tuple(sorted(parsed.markers[side])), parsed.home[side], parsed.off[side])
            for side in SIDES
        )
        frozen = frozenset(parsed.frozen)
        return cls(
            parsed.board, frozen, south, north, parsed.first, parsed.turn, parsed.dice, parsed.goal
        )

    def to_dict(self) -> Json:
        teams = {side: team(self, side) for side in SIDES}
        return {
            "board": [list(line) for line in self.board],
            "frozen": [list(square) for square in sorted(self.frozen)],
            "markers": {side: [list(at) for at in team.squares] for side, team in teams.items()},
            "home": {side: team.home for side, team in teams.items()},
            "off": {side: team.off for side, team in teams.items()},
            "first": self.first,
            "turn": self.turn,
            "dice": list(self.dice),
            **({} if self.goal == STANDARD_GOAL else {"goal": self.goal}),
        }

    @property
    def winner(self) -> Side | None:
        # Ruling: the game ends the moment the last marker leaves, even in mid round.
        if self.south.off >= self.goal:
            return "south"
        return "north" if self.north.off >= self.goal else None

    def legal_moves(self) -> list[Move]:
        return [move for move in candidate_moves(self) if face_for(self, move) in self.dice]

    def play(self, move: Move, reroll: int) -> "Position":
        """The position after a move whose die shows `reroll` next. Dice with no move are gone."""
        if reroll not in range(1, FACES + 1):
            raise ValueError(f"A die shows 1 to {FACES}, not {reroll!r}.")
        move = read_move(move)
        check(self, move)
        dice = list(self.dice)
        # Ruling: a spent die is rerolled at once, also after leaving the board.
        dice[dice.index(face_for(self, move))] = plain(reroll)
        after = moved(self, move, capture(self, move))
        usable = usable_faces(after)
        return revised(after, dice=tuple(face for face in dice if face in usable))

    def __str__(self) -> str:
        return draw_text(_cells(self), _caption(self)) if self.board else repr(self)

    def _repr_html_(self) -> str | None:
        return draw_html(_cells(self), _caption(self)) if self.board else None


def revised(
    old: Position,
    *,
    board: tuple[tuple[int, ...], ...] | None = None,
    frozen: frozenset[Square] | None = None,
    south: Team | None = None,
    north: Team | None = None,
    turn: Side | None = None,
    dice: tuple[int, ...] | None = None,
) -> Position:
    """`dataclasses.replace` without its look at the fields, which is slow for every event."""
    return Position(
        board or old.board,
        old.frozen if frozen is None else frozen,
        south or old.south,
        north or old.north,
        old.first,
        turn or old.turn,
        old.dice if dice is None else dice,
        old.goal,
    )


def team(position: Position, side: Side) -> Team:
    return position.south if side == "south" else position.north


def with_team(position: Position, side: Side, markers: Team) -> Position:
    return revised(position, south=markers) if side == "south" else revised(position, north=markers)


def progress(side: Side, place: Origin | Target) -> int:
    """Rows gained: 0 at Home, 1 on the entry row, 7 once off."""
    if isinstance(place, str):
        return 0 if place == "home" else LENGTH + 1
    return abs(place[0] - ENTRY_ROW[side]) + 1


def candidate_moves(position: Position) -> tuple[Move, ...]:
    """Every move that the right die would allow."""
    if position.winner:
        return ()
    own = team(position, position.turn)
    return _candidates(position.turn, own.squares, own.home, position.frozen)


@lru_cache(maxsize=64)  # Setting dice aside, listing the moves and checking one all ask the same.
def _candidates(
    side: Side, squares: tuple[Square, ...], home: int, frozen: frozenset[Square]
) -> tuple[Move, ...]:
    # Ruling: steps go forward, sideways or back, but never onto a marker of one's own, or Home.
    blocked = frozen.union(squares)
    moves = [move for move in _ENTRIES[side] if move.target not in blocked] if home else []
    for origin in squares:
        moves += [move for move in _MOVES_FROM[origin] if move.target not in blocked]
        if origin[0] == ENTRY_ROW[OTHER[side]]:
            moves.append(Move(origin, "off"))
    return tuple(moves)


def face_for(position: Position, move: Move) -> int:
    target = move.target
    return EXIT_FACE if isinstance(target, str) else position.board[target[0]][target[1]]


def usable_faces(position: Position) -> set[int]:
    """Ruling: after every roll, a die that shows none of these is set aside for the turn."""
    return {face_for(position, move) for move in candidate_moves(position)}


def capture(position: Position, move: Move) -> Origin | None:
    """Where a move sends the marker that it lands on, or None if it captures nothing."""
    foe = OTHER[position.turn]
    # Ruling: entering from Home can capture too.
    if isinstance(move.target, str) or move.target not in team(position, foe).squares:
        return None
    # Ruling: to its entry row in the same column, or else the nearest square there that is
    # neither taken nor frozen, the lower column on a tie, or else Home.
    taken = ({*position.south.squares, *position.north.squares} - {move.origin}) | position.frozen
    free = [(ENTRY_ROW[foe], col) for col in range(LENGTH) if (ENTRY_ROW[foe], col) not in taken]
    column = move.target[1]
    return min(free, key=lambda square: abs(square[1] - column)) if free else "home"


def ground_gained(position: Position, move: Move) -> int:
    """The rows that a move gains, plus those that its capture costs the other side."""
    side, foe, sent_to = position.turn, OTHER[position.turn], capture(position, move)
    setback = 0 if sent_to is None else progress(foe, move.target) - progress(foe, sent_to)
    return progress(side, move.target) - progress(side, move.origin) + setback


def moved(position: Position, move: Move, sent_to: Origin | None) -> Position:
    """Moves the markers without checking that the move is legal."""
    side, foe = position.turn, OTHER[position.turn]
    after = with_team(position, side, team(position, side).moved(move.origin, move.target))
    if sent_to is None or isinstance(move.target, str):
        return after
    return with_team(after, foe, team(position, foe).moved(move.target, sent_to))


def check(position: Position, move: Move) -> None:
    """Raises IllegalMoveError with the reason, unless the move is legal."""
    if move not in candidate_moves(position) or face_for(position, move) not in position.dice:
        raise _refusal(position, move)


def _refusal(position: Position, move: Move) -> IllegalMoveError:
    own, (origin, target) = team(position, position.turn), move
    if position.winner:
        return IllegalMoveError("This game is over.", "game_over")
    if origin == "home" and not own.home:
        return IllegalMoveError("You have no marker at Home.", "no_marker_at_home")
    if origin != "home" and origin not in own.squares:
        return IllegalMoveError("You have no marker on that square.", "no_marker_there")
    if isinstance(target, str):
        if progress(position.turn, origin) != LENGTH:
            return IllegalMoveError(
                "A marker leaves the board only from the far row.", "not_on_far_row"
            )
        return IllegalMoveError(
            "Leaving the board takes an active die that shows {face}.",
            "no_die_to_leave",
            face=EXIT_FACE,
        )
    if target not in BOARD:
        return IllegalMoveError("That square is not on the board.", "off_board")
    if isinstance(origin, str):
        if target[0] != ENTRY_ROW[position.turn]:
            return IllegalMoveError(
                "From Home a marker enters on the row next to it.", "not_entry_row"
            )
    elif target not in _STEPS[origin]:
        return IllegalMoveError(
            "A marker takes one step: forward, sideways or back, never diagonally.", "not_one_step"
        )
    if target in position.frozen:
        return IllegalMoveError(
            "That square is frozen: it blew up, so nobody may land on it this round.",
            "square_frozen",
        )
    if target in own.squares:
        return IllegalMoveError("One of your own markers is on that square.", "own_marker_there")
    face = face_for(position, move)
    return IllegalMoveError(
        "That square shows {face}, and none of your active dice does.", "no_matching_die", face=face
    )


def _cells(position: Position) -> list[list[Cell]]:
    """Each square's face, after S or N for a marker or # for a frozen square."""
    cells = [[Cell(str(face)) for face in line] for line in position.board]
    for row, col in position.frozen:
        cells[row][col] = Cell(f"#{cells[row][col].text}", background=GREY)
    for side in SIDES:
        for row, col in team(position, side).squares:
            cells[row][col] = Cell(side[0].upper() + cells[row][col].text, *_COLOURS[side])
    return cells


def _caption(position: Position) -> str:
    dice = " ".join(map(str, position.dice)) or "no dice"
    status = f"{position.winner} has won" if position.winner else f"{position.turn} to move: {dice}"
    counts = [
        f"{side}: {markers.home} at Home, {markers.off} of {position.goal} off"
        for side, markers in (("north", position.north), ("south", position.south))
    ]
    return "\n".join([status, *counts])


def _to_json(place: Origin | Target) -> str | list[int]:
    return place if isinstance(place, str) else list(place)


@dataclass(frozen=True)
class _PositionJson:
    """The shape of `Position.from_dict`."""

    board: tuple[tuple[int, ...], ...]
    markers: dict[Side, tuple[Square, ...]]
    home: dict[Side, int]
    turn: Side
    dice: tuple[int, ...]
    off: dict[Side, int] = field(default_factory=lambda: dict.fromkeys(SIDES, 0))
    frozen: tuple[Square, ...] = ()
    first: Side = "south"
    goal: int = STANDARD_GOAL

    def __post_init__(self) -> None:
        if [len(line) for line in self.board] != [LENGTH] * LENGTH:
            raise ValueError(f"The board must have {LENGTH} rows of {LENGTH} dice.")
        if not {face for line in (*self.board, self.dice) for face in line} <= {1, 2, 3, 4, 5, 6}:
            raise ValueError(f"Every die must show 1 to {FACES}.")
        if len(self.dice) > DICE:
            raise ValueError(f"There are at most {DICE} movement dice.")
        if not 1 <= self.goal <= MARKERS:
            raise ValueError(f"The goal must be from 1 to {MARKERS} markers.")
        if any(len(by_side) != len(SIDES) for by_side in (self.markers, self.home, self.off)):
            raise ValueError("Each of markers, home and off needs both south and north.")
        for side in SIDES:
            counts = (len(self.markers[side]), self.home[side], self.off[side])
            if sum(counts) != MARKERS or min(counts) < 0:
                raise ValueError(f"The markers of {side} must add up to {MARKERS}.")
        taken = [*self.markers["south"], *self.markers["north"]]
        for square in (*taken, *self.frozen):
            if square not in BOARD:
                raise ValueError(f"The square {list(square)} is not on the board.")
        if len(set(taken)) < len(taken):
            raise ValueError("Two markers cannot share a square.")
