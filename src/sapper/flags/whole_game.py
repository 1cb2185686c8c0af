"""A whole game of Flags for programs, on the server's rules."""

import copy
import operator
import secrets
from collections.abc import Callable
from dataclasses import replace
from random import Random

from sapper.core.arrays import whole_number
from sapper.core.drawing import draw_html, draw_text
from sapper.core.game import Seat
from sapper.core.grid import Rows, find
from sapper.flags import rules
from sapper.flags.events import CLAIMS, Options, command_for
from sapper.flags.observation import Observation, observe, rows_for
from sapper.flags.position import COVERED, MINES, Move, bomb_area
from sapper.flags.redraw import redraw_mines
from sapper.flags.state import apply, begin

Player = Callable[[list[str], int, bool, bool], Move]
"""It gets the rows, the total of mines, and whether it and its opponent have a bomb."""

_SECRET_BYTES = 32


class Game:
    """Seat 0 moves first. A move that the rules forbid raises ValueError and changes nothing."""

    mines = MINES

    def __init__(self, *, seed: int | None = None) -> None:
        if seed is None:
            secret = secrets.token_bytes(_SECRET_BYTES)
        else:
            secret = (whole_number(seed, "seed") % 256**_SECRET_BYTES).to_bytes(_SECRET_BYTES)
        self._state = begin(rules.start(Options(), secret)[0])

    @property
    def rows(self) -> Rows:
        """What the mover sees: `H` is covered, `A` a mine that it found, and `B` the opponent's."""
        return self.rows_for(self.mover)

    def rows_for(self, seat: Seat) -> Rows:
        """The same board, with this seat's mines as `A`."""
        if seat not in (0, 1):
            raise ValueError(f"The seat must be 0 or 1, not {seat!r:.40}.")
        return rows_for(self._state.rows, seat)

    @property
    def mover(self) -> Seat:
        return self._state.mover

    @property
    def winner(self) -> Seat | None:
        return self._state.winner

    @property
    def over(self) -> bool:
        return self.winner is not None

    @property
    def scores(self) -> tuple[int, int]:
        """How many mines each seat has found."""
        return self._state.score(0), self._state.score(1)

    @property
    def bombs(self) -> tuple[bool, bool]:
        """Whether each seat still has its bomb."""
        return self._state.has_bomb(0), self._state.has_bomb(1)

    @property
    def may_bomb(self) -> bool:
        """Whether the mover may drop its bomb now."""
        return not self.over and rules.may_bomb(self._state)

    def legal_moves(self) -> list[Move]:
        """The squares to open and then the centres to bomb, each in reading order."""
        if self.over:
            return []
        grid, covered = self._state.layout.grid, find(self._state.rows, COVERED)
        moves = [Move(*square) for square in covered]
        if self.may_bomb:
            misses = set(covered).isdisjoint
            moves += [Move(*at, bomb=True) for at in grid if not misses(bomb_area(grid, at))]
        return moves

    def play(self, move: Move) -> None:
        try:
            # As Python's own integers, since NumPy's overflow in the rules' bit sets.
            move = Move(operator.index(move.row), operator.index(move.col), bool(move.bomb))
        except (AttributeError, TypeError):
            raise ValueError(f"A move is a flags.Move of integers, not {move!r:.60}.") from None
        for event in rules.decide(self._state, self.mover, command_for(move)):
            self._state = apply(self._state, event)

    def ask(self, player: Player) -> Move:
        """The move that a function such as `choose_move` would make for the mover."""
        if self.over:
            raise ValueError("This game is over.")
        return player(*observe(self._state).player_arguments)

    def play_out(self, first: Player, second: Player) -> Seat:
        """Lets two functions finish the game, in seats 0 and 1, and returns the winner."""
        while self.winner is None:
            self.play(self.ask(second if self.mover else first))
        return self.winner

    def copy(self, *, seed: int | None = None) -> "Game":
        """A game that goes on independently, with the same mines.

        With `seed`, the covered ones are drawn afresh from all the layouts that fit, so that a
        search learns nothing about the real ones. That raises ValueError past the work budget.
        """
        twin, state = copy.copy(self), self._state
        if seed is not None:
            mines = redraw_mines(state.rows, self.mines, Random(whole_number(seed, "seed")))
            twin._state = replace(state, layout=replace(state.layout, mines=frozenset(mines)))
        return twin

    def __str__(self) -> str:
        return draw_text(self.rows, self._caption())

    def __repr__(self) -> str:
        blue, amber = self.scores
        return f"<Flags game, {blue} to {amber}, {self._status()}>"

    def _repr_html_(self) -> str:
        return draw_html(self.rows, self._caption())

    def _status(self) -> str:
        return f"seat {self.winner} won" if self.over else f"seat {self.mover} to move"

    def _caption(self) -> str:
        sides = [
            f"{claim} is seat {seat}: {self.scores[seat]} found, "
            f"bomb {'unspent' if self.bombs[seat] else 'spent'}"
            for claim, seat in zip(CLAIMS, (self.mover, 1 - self.mover), strict=True)
        ]
        return "\n".join([self._status().capitalize(), *sides])


def observation_of(game: Game) -> Observation:
    """What the coach is shown, which includes the moves so far."""
    return observe(game._state)
