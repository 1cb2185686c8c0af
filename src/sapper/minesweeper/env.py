"""Minesweeper behind Gymnasium's interface. `sapper.envs` registers it."""

import operator
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from sapper.core.arrays import whole_number
from sapper.minesweeper.baselines import BASELINES
from sapper.minesweeper.deal import opening_fits
from sapper.minesweeper.sizes import parse_size
from sapper.minesweeper.whole_game import Game

Board = NDArray[np.int8]
Info = dict[str, Any]

COVERED, EXPLODED = 9, 10
# The mines that a finished game shows stay covered, so that a value has one meaning throughout.
_VALUES = bytes.maketrans(b"012345678HF*WX", bytes([*range(9), *[COVERED] * 4, EXPLODED]))
_REWARDS = {"won": 1.0, "lost": -1.0}


class MinesweeperEnv(gymnasium.Env[Board, SupportsIndex]):
    """The action `row * width + col` opens a square. A win pays 1 and a loss -1.

    An action on an open square changes nothing. So that an agent which ignores the mask cannot
    loop for ever, an episode is truncated after as many steps as the board has squares.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self, size: str = "beginner", opening: bool = False, render_mode: str | None = None
    ) -> None:
        parsed = parse_size(size)
        if opening and not opening_fits(parsed, (1, 1)):  # No square has more neighbours.
            raise ValueError(f"{parsed} does not leave room for an opening at every square.")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"The render mode must be ansi or human, not {render_mode!r}.")
        self.render_mode = render_mode
        self._size, self._opening = size, opening
        self._shape, self._squares = (parsed.height, parsed.width), parsed.height * parsed.width
        self.observation_space = spaces.Box(0, EXPLODED, self._shape, np.int8)
        self.action_space = spaces.Discrete(self._squares)
        self._game: Game | None = None
        self._steps = 0

    @property
    def game(self) -> Game:
        if self._game is None:
            raise ResetNeeded("There is no game yet: call reset first.")
        return self._game

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Board, Info]:
        """A seed starts the same game as `Game(seed=seed)`, and fixes the games that follow."""
        seed = None if seed is None else whole_number(seed, "seed")
        super().reset(seed=seed)
        if seed is None:
            seed = self.np_random.bit_generator.random_raw()
        self._game, self._steps = Game(self._size, seed=seed, opening=self._opening), 0
        return self._show()

    def step(self, action: SupportsIndex) -> tuple[Board, float, bool, bool, Info]:
        game = self.game
        game.open(divmod(self._read_action(action), game.width))
        self._steps += 1
        board, info = self._show()
        truncated = self._steps >= self._squares and not game.over
        return board, _REWARDS.get(game.status, 0.0), game.over, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that Stable-Baselines3's MaskablePPO calls."""
        return self._mask(self._board()).view(np.bool_)

    def baseline_action(self, level: str = "expert") -> int:
        """What one of Sapper's players would do now. It sees only the open squares."""
        if level not in BASELINES:
            raise ValueError(f"The baseline must be one of {', '.join(BASELINES)}, not {level!r}.")
        game = self.game
        if game.over:
            raise ValueError("This game is over.")
        row, col = BASELINES[level](game.rows, game.mines)[0]
        return row * game.width + col

    def render(self) -> Any:
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def _read_action(self, action: SupportsIndex) -> int:
        try:
            if 0 <= (number := operator.index(action)) < self._squares:
                return number
        except TypeError:
            pass
        raise ValueError(
            f"The action must be a whole number from 0 to {self._squares - 1}, not {action!r:.40}."
        )

    def _show(self) -> tuple[Board, Info]:
        if self.render_mode == "human":
            self.render()
        board = self._board()
        return board, {"action_mask": self._mask(board)}

    def _board(self) -> Board:
        values = bytearray("".join(self.game.rows), "ascii").translate(_VALUES)
        return np.ndarray(self._shape, np.int8, values)

    def _mask(self, board: Board) -> NDArray[np.int8]:
        if self.game.over:
            return np.zeros(self._squares, np.int8)
        mask: NDArray[np.bool_] = board.ravel() == COVERED
        return mask.view(np.int8)
