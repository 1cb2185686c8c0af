"""Minefield as a PettingZoo environment.

Each agent sees the board from its own side: square `6 * rows gained + column`, from 0 to 35.
"""

from functools import lru_cache
from random import Random

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from sapper.core.game import IllegalMoveError, Seat
from sapper.core.grid import Square
from sapper.core.two_seat_env import TwoSeatEnv
from sapper.minefield.bot.player import LEVELS, choose_seeded
from sapper.minefield.position import (
    BOARD,
    ENTRY_ROW,
    FACES,
    LENGTH,
    MARKERS,
    OTHER,
    SIDES,
    SQUARES,
    STANDARD_GOAL,
    Move,
    Side,
    read_move,
    team,
)
from sapper.minefield.whole_game import Game, read_goal

AREA = len(SQUARES)
DIRECTIONS = ((1, 0), (-1, 0), (0, -1), (0, 1))
"""Rows gained and columns. A step is the action `4 * square + direction`."""
END_TURN = len(DIRECTIONS) * AREA + LENGTH
"""The last action. The six before it enter a marker from Home, one for each column."""
MAX_STEPS = 100_000
"""Agents that never advance would play for ever. Random play takes about 7,000 steps."""

# Where each part of an observation starts. A plane of 36 for each face comes first.
FROZEN, OWN, FOE, DICE_COUNTS = (AREA * plane for plane in range(FACES, FACES + 4))
TOTALS = DICE_COUNTS + FACES
FEATURES = TOTALS + 7


def _seen_by(side: Side) -> list[Square]:
    return [(abs(ENTRY_ROW[side] - row), col) for row, col in SQUARES]


def _moves_by_action(side: Side) -> dict[int, Move]:
    """A step forward from the far row leaves the board. Other steps over the edge are left out."""
    squares, moves = _seen_by(side), {}
    for index, (row, col) in enumerate(SQUARES):
        for action, (gain, across) in enumerate(DIRECTIONS, len(DIRECTIONS) * index):
            if row + gain == LENGTH:
                moves[action] = Move(squares[index], "off")
            elif (row + gain, col + across) in BOARD:
                moves[action] = Move(squares[index], squares[index + LENGTH * gain + across])
    return moves | {END_TURN - LENGTH + col: Move("home", squares[col]) for col in range(LENGTH)}


_IS_FACE = [bytes(byte == face for byte in range(256)) for face in range(1, FACES + 1)]
"""Tables for `bytes.translate`, which turn the faces into a plane faster than NumPy does."""
_INDEX = {side: {square: at for at, square in enumerate(_seen_by(side))} for side in SIDES}
_MOVES = {side: _moves_by_action(side) for side in SIDES}
_ACTIONS = {side: {move: action for action, move in _MOVES[side].items()} for side in SIDES}


@lru_cache(maxsize=64)  # The faces change only when the Detonator goes off.
def _face_planes(board: tuple[tuple[int, ...], ...], side: Side) -> bytes:
    faces = b"".join(map(bytes, board if side == "north" else board[::-1]))
    return b"".join([faces.translate(table) for table in _IS_FACE])


class MinefieldEnv(TwoSeatEnv[Game]):
    """`player_0` is south and starts. An agent acts again and again until its turn ends."""

    def __init__(
        self,
        *,
        goal: int = STANDARD_GOAL,
        opponent: str | None = None,
        seat: Seat = 0,
        render_mode: str | None = None,
        max_steps: int | None = MAX_STEPS,
    ) -> None:
        features = spaces.Box(0, MARKERS, (FEATURES,), np.int8)
        super().__init__(
            "minefield_v0", features, END_TURN + 1, LEVELS, opponent, seat, render_mode, max_steps
        )
        self._goal = read_goal(goal)

    def action_for(self, move: Move | None) -> int:
        """The action that makes the mover's move, such as one from `choose_move`."""
        if move is None:
            return END_TURN
        if (action := _ACTIONS[self.game.position.turn].get(read_move(move))) is None:
            raise ValueError(f"No action makes the move {move!r:.60}.")
        return action

    def baseline_action(self, level: str = "expert") -> int:
        """The action that one of our levels would take for the mover. It plays nothing."""
        self._require_running()
        # A generator of its own, so that asking does not change the opponent's moves.
        return self.action_for(choose_seeded(self.game.position, level, self._baseline_rng))

    def _new_game(self, seed: int) -> Game:
        self._baseline_rng = Random(f"{seed} baseline")
        return Game(seed=seed, goal=self._goal)

    def _mover(self) -> Seat:
        return SIDES.index(self.game.position.turn)

    def _winner(self) -> Seat | None:
        winner = self.game.winner
        return SIDES.index(winner) if winner else None

    def _features(self, seat: Seat) -> NDArray[np.int8]:
        position, side = self.game.position, SIDES[seat]
        own, foe, index = team(position, side), team(position, OTHER[side]), _INDEX[side]
        seen = bytearray(FEATURES)
        seen[:FROZEN] = _face_planes(position.board, side)
        for start, squares in ((FROZEN, position.frozen), (OWN, own.squares), (FOE, foe.squares)):
            for square in squares:
                seen[start + index[square]] = 1
        for face in position.dice:
            seen[DICE_COUNTS + face - 1] += 1
        to_move, second = position.turn == side, position.first != side
        seen[TOTALS:] = own.home, own.off, foe.home, foe.off, position.goal, to_move, second
        return np.frombuffer(seen, np.int8)

    def _mask(self) -> NDArray[np.int8]:
        position, mask = self.game.position, bytearray(END_TURN + 1)
        actions = _ACTIONS[position.turn]
        for move in position.legal_moves():
            mask[actions[move]] = 1
        mask[END_TURN] = 1
        return np.frombuffer(mask, np.int8)

    def _play(self, action: int) -> None:
        move = _MOVES[self.game.position.turn].get(action)
        if move is None and action != END_TURN:
            raise IllegalMoveError("That square is not on the board.", "off_board")
        self.game.play(move)

    def _play_computer(self, level: str, rng: Random) -> None:
        self.game.play(choose_seeded(self.game.position, level, rng))


minefield_env = MinefieldEnv
