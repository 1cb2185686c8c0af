"""Flags as a PettingZoo environment. It needs the extra `rl`."""

from functools import cache, partial
from random import Random

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from sapper.core.game import Seat
from sapper.core.grid import Grid
from sapper.core.two_seat_env import TwoSeatEnv
from sapper.flags.bot.player import LEVELS, STRATEGIES, choose_with
from sapper.flags.position import COVERED, MOVERS, OPPONENTS, SIDE, Move, bomb_area
from sapper.flags.whole_game import Game
from sapper.solver.layout import NUMBERS

_GRID = Grid(SIDE, SIDE)
_MOVES = [Move(row, col, bomb) for bomb in (False, True) for row, col in _GRID]
_MARKS = NUMBERS + COVERED + MOVERS + OPPONENTS
_PLANES = len(_MARKS) + 3
_IS_COVERED = bytes(code == ord(COVERED) for code in range(256))
_LINE = Grid(SIDE, 1)
_REACH = np.array(
    [[at in bomb_area(_LINE, centre) for at in _LINE] for centre in _LINE], np.float32
)
"""Row n marks the rows, or the columns, that a bomb on line n reaches."""


class FlagsEnv(TwoSeatEnv[Game]):
    """Action `row * 16 + col` opens that square, and 256 more drops the bomb there.

    An observation is 16 × 16 × 15, of 0 and 1. Planes 0 to 8 are the numbers, 9 the covered
    squares, 10 the agent's mines and 11 the opponent's. The last three are each all 0 or all 1:
    the agent has its bomb, the opponent has its bomb, and the agent is to move.
    """

    def __init__(
        self, *, opponent: str | None = None, seat: Seat = 0, render_mode: str | None = None
    ) -> None:
        features = spaces.Box(0, 1, (SIDE, SIDE, _PLANES), np.int8)
        super().__init__("flags_v0", features, len(_MOVES), LEVELS, opponent, seat, render_mode)

    def baseline_action(self, level: str = "expert") -> int:
        """The action that one of our levels would take for the mover. It plays nothing."""
        if level not in LEVELS:
            raise ValueError(f"The baseline must be one of {', '.join(LEVELS)}, not {level!r}.")
        self._require_running()
        # A generator of its own, so that asking does not change the opponent's moves.
        move = self._computer_move(level, Random(f"{self._seed} {self.game.rows}"))
        return _MOVES.index(move)

    def _new_game(self, seed: int) -> Game:
        self._seed = seed
        return Game(seed=seed)

    def _mover(self) -> Seat:
        return self.game.mover

    def _winner(self) -> Seat | None:
        return self.game.winner

    def _features(self, seat: Seat) -> NDArray[np.int8]:
        game, bombs = self.game, self.game.bombs
        marks = np.frombuffer("".join(game.rows_for(seat)).encode(), np.uint8)
        planes = _planes_by_mark(bombs[seat], bombs[1 - seat], game.mover == seat and not game.over)
        return planes.take(marks, axis=0).reshape(SIDE, SIDE, _PLANES)

    def _mask(self) -> NDArray[np.int8]:
        marks = "".join(self.game.rows_for(0)).encode()
        covered = np.frombuffer(marks.translate(_IS_COVERED), np.int8)
        mask = np.zeros(len(_MOVES), np.int8)
        mask[: len(covered)] = covered
        if self.game.may_bomb:
            covered_in_area = _REACH.dot(covered.reshape(SIDE, SIDE)).dot(_REACH.T)
            mask[len(covered) :] = covered_in_area.ravel() > 0
        return mask

    def _play(self, action: int) -> None:
        self.game.play(_MOVES[action])

    def _play_computer(self, level: str, rng: Random) -> None:
        self.game.play(self._computer_move(level, rng))

    def _computer_move(self, level: str, rng: Random) -> Move:
        return self.game.ask(partial(choose_with, STRATEGIES[level], rng))


flags_env = FlagsEnv
"""PettingZoo's custom is a function in lower case."""


@cache
def _planes_by_mark(*constant_planes: bool) -> NDArray[np.int8]:
    """A square's planes, by the character code of its mark."""
    planes = np.zeros((128, _PLANES), np.int8)
    planes[list(_MARKS.encode()), range(len(_MARKS))] = 1
    planes[:, len(_MARKS) :] = constant_planes
    return planes
