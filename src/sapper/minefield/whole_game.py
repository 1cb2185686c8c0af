"""A whole game of Minefield for programs, on the same rules as the server."""

import copy
import operator
import secrets
from random import Random
from typing import Any

from sapper.minefield import rules
from sapper.minefield.dice import SeededDice
from sapper.minefield.position import (
    SHORT_GOAL,
    STANDARD_GOAL,
    Move,
    Position,
    Side,
    revised,
)
from sapper.minefield.state import State, changed


class Game:
    """Rolls the dice, passes the turn and rolls the Detonator. Until it is won, a move is open."""

    def __init__(self, *, seed: int | None = None, goal: int = STANDARD_GOAL) -> None:
        check_goal(goal)
        self._dice = SeededDice(secrets.randbits(32) if seed is None else operator.index(seed))
        self._enter(rules.with_board(State(b"", Position(board=(), goal=goal)), self._dice))

    @property
    def position(self) -> Position:
        """All that the players see. The dice are in rising order, as the arena shows them."""
        return self._position

    @property
    def winner(self) -> Side | None:
        return self._state.winner

    def play(self, move: Move | None) -> None:
        """None ends the turn. An illegal move raises ValueError and changes nothing."""
        choice = None if move is None else _read_move(move)
        self._enter(rules.after_choice(self._state, choice, self._dice))

    def copy(self, *, seed: int | None = None) -> "Game":
        """The same position. It has the same dice to come, unless a seed draws them afresh."""
        twin = copy.copy(self)
        if seed is None:
            twin._dice = copy.copy(self._dice)
        else:
            # Salted, or the game's own seed would roll the real dice again.
            twin._dice = SeededDice(Random(f"copy {operator.index(seed)}").getrandbits(32))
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


def check_goal(goal: int) -> None:
    if goal not in (SHORT_GOAL, STANDARD_GOAL):
        raise ValueError(f"The goal is {SHORT_GOAL} or {STANDARD_GOAL} markers, not {goal!r}.")


def _read_move(move: Move) -> Move:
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
