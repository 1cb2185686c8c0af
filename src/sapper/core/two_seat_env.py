"""A game for two behind PettingZoo's turn-based interface. Only `env` modules import this."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, Generic, SupportsIndex, TypeVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from sapper.core.arrays import whole_number
from sapper.core.game import Seat

AGENTS = ("player_0", "player_1")
RENDER_MODES = ("ansi", "human")

GameT = TypeVar("GameT")


class _SetByReset:
    """Raises until `reset` sets the attribute. A `__getattr__` would slow every other look-up."""

    def __get__(self, env: object, owner: type) -> Any:
        if env is None:
            return self
        raise AttributeError("There is no game yet: call reset first.")


_BEFORE_RESET: Any = _SetByReset()


class TwoSeatEnv(AECEnv, ABC, Generic[GameT]):  # type: ignore[misc]
    """A win pays 1 and a loss -1. An illegal action raises, and changes nothing.

    With an `opponent`, the only agent is the one in `seat`, and that level plays the other seat.
    """

    game: GameT = _BEFORE_RESET
    agents: list[str] = _BEFORE_RESET
    agent_selection: str = _BEFORE_RESET

    def __init__(
        self,
        name: str,
        features: spaces.Box,
        actions: int,
        levels: Sequence[str],
        opponent: str | None,
        seat: Seat,
        render_mode: str | None,
        max_steps: int | None = None,
    ) -> None:
        super().__init__()
        if opponent is not None and opponent not in levels:
            raise ValueError(f"The opponent must be one of {', '.join(levels)}, not {opponent!r}.")
        if (seat := whole_number(seat, "seat")) not in (0, 1):
            raise ValueError(f"The seat must be 0 or 1, not {seat!r}.")
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"The render mode must be ansi or human, not {render_mode!r}.")
        if max_steps is not None and whole_number(max_steps, "limit of steps") < 1:
            raise ValueError(f"The limit of steps must be at least 1, not {max_steps}.")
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
        self._max_steps = max_steps

    @abstractmethod
    def _new_game(self, seed: int) -> GameT: ...

    @abstractmethod
    def _mover(self) -> Seat: ...

    @abstractmethod
    def _winner(self) -> Seat | None: ...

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
            seed = whole_number(seed, "seed")
            self._seeds.seed(seed)
        self.game, self._steps = self._new_game(seed), 0
        self._opponent_rng.seed(f"{seed} opponent")
        self.agents = [*self.possible_agents]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._pass_to_an_agent()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        if agent not in AGENTS:
            raise ValueError(f"The agent must be {' or '.join(AGENTS)}, not {agent!r:.40}.")
        seat = AGENTS.index(agent)
        may_move = self._mover() == seat and not self._ended
        mask = self._mask() if may_move else np.zeros(self._actions, np.int8)
        return {"observation": self._features(seat), "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        if not self.agents:
            raise ValueError("This episode is over: call reset.")
        if self._ended:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= (number := whole_number(action, "action")) < self._actions:
            raise ValueError(f"The action must be from 0 to {self._actions - 1}, not {action}.")
        self._play(number)
        self._steps += 1
        self._pass_to_an_agent()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo requires this beside `render`."""

    def _require_running(self) -> None:
        if self._winner() is not None:
            raise ValueError("This game is over.")

    def _pass_to_an_agent(self) -> None:
        while self._opponent and self._winner() is None and self._mover() != self._seat:
            self._play_computer(self._opponent, self._opponent_rng)
        self.agent_selection = AGENTS[self._seat if self._opponent else self._mover()]
        winner = self._winner()
        self._ended = winner is not None or self._steps == self._max_steps
        if winner is not None:
            for agent in self.agents:
                self.rewards[agent] = 1 if agent == AGENTS[winner] else -1
                self.terminations[agent] = True
            self._accumulate_rewards()
        elif self._ended:
            self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()
