"""A whole game of Minefield for programs, on the same rules as the server."""

import copy
import operator
import secrets

from sapper.minefield import rules
from sapper.minefield.dice import SeededDice
from sapper.minefield.position import (
    SHORT_GOAL,
    STANDARD_GOAL,
    Move,
    Position,
    Side,
    as_move,
    changed,
)
from sapper.minefield.state import State


class Game:
    """Rolls the dice, passes the turn and rolls the Detonator. Until it is won, a move is open."""

    def __init__(self, *, seed: int | None = None, goal: int = STANDARD_GOAL) -> None:
        if goal not in (SHORT_GOAL, STANDARD_GOAL):
            raise ValueError(f"The goal is {SHORT_GOAL} or {STANDARD_GOAL} markers, not {goal!r}.")
        self._dice = SeededDice(secrets.randbits(32) if seed is None else operator.index(seed))
        self._state = rules.with_board(State(b"", Position(board=(), goal=goal)), self._dice)

    @property
    def position(self) -> Position:
        return self._state.position

    @property
    def winner(self) -> Side | None:
        return self._state.winner

    def play(self, move: Move | None) -> None:
        """None ends the turn. An illegal move raises IllegalMoveError and changes nothing."""
        choice = None if move is None else as_move(move)
        # The history is dropped, because each event would copy it.
        self._state = rules.after_choice(changed(self._state, history=()), choice, self._dice)

    def copy(self, *, seed: int | None = None) -> "Game":
        """The same position. It has the same dice to come, unless a seed draws them afresh."""
        twin = copy.copy(self)
        twin._dice = copy.copy(self._dice) if seed is None else SeededDice(operator.index(seed))
        return twin
