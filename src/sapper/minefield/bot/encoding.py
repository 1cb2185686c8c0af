"""Converts between a Position and the engine's arrays and packed integers."""

import numpy as np

from sapper.core.grid import Square
from sapper.core.jit import Array
from sapper.minefield.bot import engine
from sapper.minefield.position import LENGTH, MARKERS, OTHER, Move, Position, Side, Team, team


def encode(position: Position) -> tuple[Array, int, int]:
    """The board, markers and dice."""
    side, board = position.turn, np.zeros(engine.BOARD_LENGTH, np.int64)
    rows = position.board if side == "north" else position.board[::-1]
    board[: engine.SQUARES] = [face - 1 for line in rows for face in line]
    board[engine.FROZEN] = sum(1 << _index(side, square) for square in position.frozen)
    board[engine.MOVES_SECOND], board[engine.GOAL] = side != position.first, position.goal
    engine.fill_mobility(board)
    places = []
    for markers in (team(position, side), team(position, OTHER[side])):
        places += [engine.HOME] * markers.home + [engine.OFF] * markers.off
        places += [_index(side, square) for square in markers.squares]
    packed = sum(place << 6 * marker for marker, place in enumerate(places))
    return board, packed, sum(1 << 2 * (face - 1) for face in position.dice)


def decode(board: Array, markers: int, dice: int, side: Side) -> Position:
    faces = (board[: engine.SQUARES].reshape(LENGTH, LENGTH) + 1).tolist()
    places = [int(markers) >> 6 * marker & 63 for marker in range(2 * MARKERS)]
    teams = {side: _team(side, places[:MARKERS]), OTHER[side]: _team(side, places[MARKERS:])}
    frozen = [at for at in range(engine.SQUARES) if board[engine.FROZEN] >> at & 1]
    return Position(
        tuple(map(tuple, faces if side == "north" else faces[::-1])),
        frozenset(_square(side, at) for at in frozen),
        teams["south"],
        teams["north"],
        first=OTHER[side] if board[engine.MOVES_SECOND] else side,
        turn=side,
        dice=tuple(face + 1 for face in range(6) for _ in range(dice >> 2 * face & 3)),
        goal=int(board[engine.GOAL]),
    )


def decode_move(markers: int, move: int, side: Side) -> Move | None:
    if move == engine.STOP:
        return None
    origin, target = int(markers) >> 6 * (int(move) >> 6) & 63, int(move) & 63
    return Move(
        "home" if origin == engine.HOME else _square(side, origin),
        "off" if target == engine.OFF else _square(side, target),
    )


def _index(side: Side, square: Square) -> int:
    return (square[0] if side == "north" else LENGTH - 1 - square[0]) * LENGTH + square[1]


def _square(side: Side, index: int) -> Square:
    row, col = divmod(index, LENGTH)
    return (row if side == "north" else LENGTH - 1 - row), col


def _team(side: Side, places: list[int]) -> Team:
    squares = sorted(_square(side, place) for place in places if place < engine.SQUARES)
    return Team(tuple(squares), places.count(engine.HOME), places.count(engine.OFF))
