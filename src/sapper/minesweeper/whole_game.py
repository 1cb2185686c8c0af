"""A whole game of Minesweeper for programs, on the server's rules."""

import copy
import operator
import random
import secrets

from sapper.core.arrays import whole_number
from sapper.core.drawing import draw_html, draw_text
from sapper.core.grid import Rows, Square
from sapper.minesweeper import events as ev
from sapper.minesweeper import rules, view
from sapper.minesweeper.generator import generate
from sapper.minesweeper.sizes import parse_size
from sapper.minesweeper.state import COVERED, FLAG, Status, apply, begin


class Game:
    """`size` is `WIDTHxHEIGHT/MINES` or a level's name. A square is (row, col), counted from 0.

    The first click is safe, and with `opening` it is a zero. It lays the mines as `generate` does
    for the same seed. A move that the rules forbid raises ValueError and changes nothing.
    """

    def __init__(
        self, size: str = "beginner", *, seed: int | None = None, opening: bool = False
    ) -> None:
        parsed = parse_size(size)
        self.width, self.height, self.mines = parsed.width, parsed.height, parsed.mines
        self._seed = secrets.randbits(64) if seed is None else whole_number(seed, "seed")
        first_click: ev.FirstClick = "opening" if opening else "safe"
        setup = ev.Started(self.width, self.height, self.mines, first_click, undo=False, secret="")
        self._state = begin(setup)

    @property
    def rows(self) -> Rows:
        """What the player sees: `H` is covered, `F` a flag, and a digit an open square.

        A win flags every mine. A loss shows `X` for the mine that went off, `*` for the others
        and `W` for a wrong flag.
        """
        return view.visible_rows(self._state)

    @property
    def status(self) -> Status:
        """One of "ready", "playing", "won" and "lost"."""
        return self._state.status

    @property
    def over(self) -> bool:
        return self._state.over

    def open(self, square: Square) -> None:
        """Opens a square. As on the page, a click on an open or flagged one does nothing."""
        square, state = _read_square(square), self._state
        if state.layout is None and square in state.size.grid and self._mark(square) == COVERED:
            opening = state.setup.first_click == "opening"
            layout = generate(
                self.width, self.height, self.mines, square, opening=opening, seed=self._seed
            )
            self._state = apply(state, ev.Dealt(tuple(layout.mines), square))
        self._do(ev.Open(square))

    def flag(self, square: Square) -> None:
        """Puts a flag on a covered square, or lifts the one that is there."""
        square = _read_square(square)
        lift = square in self._state.size.grid and self._mark(square) == FLAG
        self._do(ev.Mark(square, "H" if lift else "F"))

    def chord(self, square: Square) -> None:
        """Opens the other neighbours of a number that has that many flags around it."""
        self._do(ev.Chord(_read_square(square)))

    def copy(self, *, seed: int | None = None) -> "Game":
        """A game that goes on independently, with the same mines.

        With `seed`, they are drawn afresh from all the layouts that fit the open numbers, so that
        a search learns nothing about the real ones. That raises ValueError past the work budget.
        """
        twin, state = copy.copy(self), self._state
        if seed is not None:
            # Salted, or the game's own seed would lay the real mines at the first click.
            twin._seed = random.Random(f"copy {whole_number(seed, 'seed')}").getrandbits(64)
            if state.status == "playing":
                from sapper.solver.redraw import redraw_mines  # It loads Numba.

                assert state.first is not None
                mines = redraw_mines(state.rows, self.mines, random.Random(twin._seed))
                twin._state = apply(state, ev.Dealt(mines, state.first))
        return twin

    def __str__(self) -> str:
        return draw_text(self.rows, self._caption())

    def __repr__(self) -> str:
        return f"<Minesweeper game {self._caption()}>"

    def _repr_html_(self) -> str:
        return draw_html(self.rows, self._caption())

    def _caption(self) -> str:
        return f"{self._state.size}, {self.status}"

    def _mark(self, square: Square) -> str:
        return self._state.rows[square[0]][square[1]]

    def _do(self, command: ev.Command) -> None:
        for event in rules.decide(self._state, command, 0):
            self._state = apply(self._state, event)


def _read_square(square: Square) -> Square:
    """As Python's own integers, since NumPy's overflow in the rules' bit sets."""
    try:
        row, col = square
        return operator.index(row), operator.index(col)
    except (TypeError, ValueError):
        raise ValueError(f"A square is (row, col) in whole numbers, not {square!r:.40}.") from None
