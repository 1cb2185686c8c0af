"""A whole game of Minefield for programs, on the same rules as the server."""

import copy
import secrets
from random import Random

from sapper.core.arrays import whole_number
from sapper.minefield import rules
from sapper.minefield.dice import SeededDice
from sapper.minefield.position import (
    SHORT_GOAL,
    STANDARD_GOAL,
    Move,
    Position,
    Side,
    read_move,
    revised,
)
from sapper.minefield.state import State, changed


class Game:
    """Rolls the dice, passes the turn and rolls the Detonator. Until it is won, a move is open."""

    def __init__(self, *, seed: int | None = None, goal: int = STANDARD_GOAL) -> None:
        goal = read_goal(goal)
        seed = secrets.randbits(32) if seed is None else whole_number(seed, "seed")
        self._dice = SeededDice(seed)
        self._enter(rules.with_board(State(b"", Position(board=(), goal=goal)), self._dice))

    @property
    def position(self) -> Position:
        """All that the players see. The dice are in rising order, as the arena shows them."""
        return self._position

    @property
    def winner(self) -> Side | None:
        return self._state.winner

    @property
    def over(self) -> bool:
        return self.winner is not None

    def play(self, move: Move | None) -> None:
        """None ends the turn. An illegal move raises ValueError and changes nothing."""
        choice = None if move is None else read_move(move)
        self._enter(rules.after_choice(self._state, choice, self._dice))

    def copy(self, *, seed: int | None = None) -> "Game":
        """The same position. It has the same dice to come, unless a seed draws them afresh."""
        twin = copy.copy(self)
        if seed is not None:
            # Salted, or the game's own seed would roll the real dice again.
            twin._dice = SeededDice(Random(f"copy {whole_number(seed, 'seed')}").getrandbits(32))
        return twin

    def __copy__(self) -> "Game":
        """With dice of its own, or a move in the copy would use up this game's rolls."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _dice=copy.copy(self._dice))
        return twin

    def __str__(self) -> str:
        return str(self._position)

    def __repr__(self) -> str:
        status = f"won by {self.winner}" if self.winner else f"{self._position.turn} to move"
        return f"<Minefield game, {status}>"

    def _repr_html_(self) -> str | None:
        return self._position._repr_html_()

    def _enter(self, state: State) -> None:
        # The history is dropped, because each event would copy it.
        self._state = changed(state, history=())
        position, dice = state.position, tuple(sorted(state.position.dice))
        self._position = position if dice == position.dice else revised(position, dice=dice)


def read_goal(goal: int) -> int:
    if (goal := whole_number(goal, "goal")) not in (SHORT_GOAL, STANDARD_GOAL):
        raise ValueError(f"The goal is {SHORT_GOAL} or {STANDARD_GOAL} markers, not {goal}.")
    return goal
