"""Where the dice come from: a secret on the server, and a seed in `Game`."""

from collections.abc import Sequence
from typing import Protocol

from sapper.core import chance
from sapper.core.grid import Square
from sapper.minefield import tutorial
from sapper.minefield.position import DETONATOR_FACES, FACES, LENGTH
from sapper.minefield.state import State

Faces = tuple[int, ...]
_BATCH = 1024


class Dice(Protocol):
    def board(self, state: State) -> tuple[Faces, ...]:
        """The rows of a new board."""

    def movement(self, state: State, count: int) -> Faces: ...

    def detonator(self, state: State) -> int: ...

    def refill(self, state: State, squares: Sequence[Square]) -> Faces:
        """The new faces of the squares that the Detonator has just blown up."""


class SecretDice:
    """Each die follows from the state's secret and the roll's number, so a player can check it."""

    def board(self, state: State) -> tuple[Faces, ...]:
        return _rows(self._roll(state, LENGTH * LENGTH))

    def movement(self, state: State, count: int) -> Faces:
        return self._roll(state, count)

    def detonator(self, state: State) -> int:
        return self._roll(state, 1, DETONATOR_FACES)[0]

    def refill(self, state: State, squares: Sequence[Square]) -> Faces:
        return self._roll(state, len(squares))

    def _roll(self, state: State, count: int, faces: int = FACES) -> Faces:
        numbers = range(state.rolls, state.rolls + count)
        if state.tutorial:
            return tuple(tutorial.ROLLS[number] for number in numbers)
        key = chance.stirred(state.secret, state.stirs)
        return tuple(chance.roll(key, number, faces) for number in numbers)


class SeededDice:
    """Draws in the same order as `bot/simulation.py`. The arena's seeded games depend on that.

    The draws go into a list that only grows, so `copy.copy` gives dice with the same future.
    """

    def __init__(self, seed: int) -> None:
        from numpy.random import RandomState

        self._generator = RandomState(seed % 2**32)
        self._draws: list[int] = []
        self._used = 0
        self._spare_board: tuple[Faces, ...] = ()

    def board(self, state: State) -> tuple[Faces, ...]:
        return _rows(self._roll(LENGTH * LENGTH))[::-1]

    def movement(self, state: State, count: int) -> Faces:
        return self._roll(count)

    def detonator(self, state: State) -> int:
        self._spare_board = _rows(self._roll(LENGTH * LENGTH))
        return self._roll(1, DETONATOR_FACES)[0]

    def refill(self, state: State, squares: Sequence[Square]) -> Faces:
        return tuple(self._spare_board[row][col] for row, col in squares)

    def _roll(self, count: int, faces: int = FACES) -> Faces:
        """Rolls an eight-sided die and skips the faces that are too high, as NumPy does."""
        draws = self._draws
        rolled: list[int] = []
        while missing := count - len(rolled):
            start, self._used = self._used, self._used + missing
            if self._used > len(draws):
                draws += self._generator.randint(1, DETONATOR_FACES + 1, _BATCH).tolist()
            rolled += [face for face in draws[start : self._used] if face <= faces]
        return tuple(rolled)


def _rows(faces: Faces) -> tuple[Faces, ...]:
    return tuple(faces[at : at + LENGTH] for at in range(0, len(faces), LENGTH))
