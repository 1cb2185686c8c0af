"""A game for two behind PettingZoo's turn-based interface. Only `env` modules import this."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, Generic, Protocol, TypeVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from sapper.core.game import Seat

AGENTS = ("player_0", "player_1")
RENDER_MODES = ("ansi", "human")


class TwoSeatGame(Protocol):
    @property
    def mover(self) -> Seat: ...

    @property
    def winner(self) -> Seat | None: ...


GameT = TypeVar("GameT", bound=TwoSeatGame)


class TwoSeatEnv(AECEnv, ABC, Generic[GameT]):  # type: ignore[misc]
    """A win pays 1 and a loss -1. An illegal action raises, and changes nothing.

    With an `opponent`, the only agent is the one in `seat`, and that level plays the other seat.
    """

    game: GameT

    def __init__(
        self,
        name: str,
        features: spaces.Box,
        actions: int,
        levels: Sequence[str],
        opponent: str | None,
        seat: Seat,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        if opponent is not None and opponent not in levels:
            raise ValueError(f"The opponent must be one of {', '.join(levels)}, not {opponent!r}.")
        if seat not in (0, 1):
            raise ValueError(f"The seat must be 0 or 1, not {seat!r}.")
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"The render mode must be ansi or human, not {render_mode!r}.")
        self.metadata = {"name": name, "render_modes": [*RENDER_MODES], "is_parallelizable": False}
        self.render_mode = render_mode
        self.possible_agents = [AGENTS[seat]] if opponent else [*AGENTS]
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=features, action_mask=spaces.Box(0, 1, (actions,), np.int8)
            )
            for agent in self.possible_agents
        }
        self._actions, self._opponent, self._seat = actions, opponent, seat
        self._seeds, self._opponent_rng = Random(), Random()

    @abstractmethod
    def _new_game(self, seed: int) -> GameT: ...

    @abstractmethod
    def _features(self, seat: Seat) -> NDArray[Any]:
        """What this seat sees, in a new array."""

    @abstractmethod
    def _mask(self) -> NDArray[np.int8]:
        """1 for each action that the mover may take, in a new array."""

    @abstractmethod
    def _play(self, action: int) -> None:
        """Plays the mover's action, which is within the action space."""

    @abstractmethod
    def _play_computer(self, level: str, rng: Random) -> None:
        """Plays at least one move for the mover."""

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed starts the same game as `Game(seed=seed)`, and fixes the games that follow."""
        if seed is None:
            seed = self._seeds.getrandbits(128)
        else:
            seed = operator.index(seed)
            self._seeds.seed(seed)
        self.game = self._new_game(seed)
        self._opponent_rng.seed(f"{seed} opponent")
        self.agents = [*self.possible_agents]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._pass_to_an_agent()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat = AGENTS.index(agent)
        may_move = self.game.winner is None and self.game.mover == seat
        mask = self._mask() if may_move else np.zeros(self._actions, np.int8)
        return {"observation": self._features(seat), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.game.winner is not None:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= operator.index(action) < self._actions:
            raise ValueError(f"The action must be from 0 to {self._actions - 1}, not {action}.")
        self._play(operator.index(action))
        self._pass_to_an_agent()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo requires this beside `render`."""

    def _pass_to_an_agent(self) -> None:
        game = self.game
        while self._opponent and game.winner is None and game.mover != self._seat:
            self._play_computer(self._opponent, self._opponent_rng)
        self.agent_selection = AGENTS[self._seat if self._opponent else game.mover]
        if game.winner is not None:
            for agent in self.agents:
                self.rewards[agent] = 1 if agent == AGENTS[game.winner] else -1
                self.terminations[agent] = True
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
