"""Rates any move in a position. The mover's mines are `A`, and every chance is the mover's."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np

from sapper.core.grid import Grid, Rows, Square, find, paint, tally
from sapper.flags.bot import choices, network, search
from sapper.flags.bot.features import FEATURES, Scoreline
from sapper.flags.bot.player import BOMB_DRAWS, STRATEGIES
from sapper.flags.bot.simulation import uncover
from sapper.flags.position import COVERED, MOVERS, OPPONENTS, Move, corners, goal, squares_of
from sapper.solver import analysis
from sapper.solver.board import NOWHERE
from sapper.solver.count import count
from sapper.solver.errors import TooHardError
from sapper.solver.sample import draw_layout, seed_draws

_SEED = 0
"""Every draw starts from it, so that the same position gets the same answer."""


@dataclass(frozen=True, slots=True)
class Rated:
    move: Move
    chance: float


class Rating:
    """The expert's search with the self-play network, widened to moves that it never plays."""

    def __init__(self, rows: Rows, mines: int, bombs: tuple[bool, bool]) -> None:
        self.rows, self._mines, self._bombs = rows, mines, bombs
        self._grid = Grid.of(rows)
        self.mine_chances = self._count_mine_chances()
        self.covered = find(rows, COVERED)
        self.proved = [square for square in self.covered if self.mine_chance(square) == 1]

    def mine_chance(self, square: Square) -> float:
        return self.mine_chances[square[0]][square[1]]

    def expected_mines(self, move: Move) -> float:
        opened = set(squares_of(self._grid, move)).intersection(self.covered)
        return sum(map(self.mine_chance, sorted(opened)))

    @cached_property
    def best(self) -> Rated:
        """A proved mine comes first. It is worth as much as the best move once all are taken."""
        root = self._after_taking(len(self.proved), 0)
        if root.score.need <= 0:
            return Rated(Move(*self._plainest_mine()), 1.0)
        seed_draws(_SEED)
        chance, move = choices.by_search(root, STRATEGIES["expert"].search_width, BOMB_DRAWS)[0]
        if self.proved:
            return Rated(Move(*self._plainest_mine()), chance)
        # The shortlist can leave out the likeliest mine, with which a hint compares its square.
        likeliest = max(self.covered, key=self.mine_chance)
        if (its_chance := self._after_square(likeliest)) >= chance:
            return Rated(Move(*likeliest), its_chance)
        return Rated(move, chance)

    def rate(self, move: Move) -> Rated:
        """No move gets more than the best one, whose chance is that of the position."""
        square = (move.row, move.col)
        is_best = corners(self._grid, move) == corners(self._grid, self.best.move)
        if is_best or (not move.bomb and square in self.proved):
            return Rated(move, self.best.chance)
        chance = self._after_bomb(move) if move.bomb else self._after_square(square)
        return Rated(move, min(chance, self.best.chance))

    def number_proving(self, square: Square) -> Square | None:
        """A number beside this square that has no room for anything but mines around it."""
        for number in self._grid.around(square):
            around = [self.rows[row][col] for row, col in self._grid.around(number)]
            if self.rows[number[0]][number[1]] == str(tally(around, COVERED + MOVERS + OPPONENTS)):
                return number
        return None

    def _plainest_mine(self) -> Square:
        return next(filter(self.number_proving, self.proved), self.proved[0])

    def _count_mine_chances(self) -> list[list[float]]:
        """Exact, unless the numbers are too many to count. Only what is proved gets 0 or 1."""
        marks = [line.replace(MOVERS, "*").replace(OPPONENTS, "*") for line in self.rows]
        try:
            return analysis.chances(marks, self._mines)
        except TooHardError:
            root = self._analyse(self.rows)
            chances: list[list[float]] = root.chances.reshape(-1, root.stride)[1:-1, 1:-1].tolist()
            return chances

    def _analyse(self, rows: Rows) -> search.SearchRoot:
        return choices.analyse(rows, self._mines, self._bombs, network.load(), Random(_SEED))[0]

    @cached_property
    def _root(self) -> search.SearchRoot:
        """The search may ignore numbers that are slow to count, so it is told what they prove."""
        taken = paint(self.rows, [(row, col, MOVERS) for row, col in self.proved])
        return self._analyse(taken if tally(taken, COVERED) else self.rows)

    def _after_taking(self, ours: int, theirs: int) -> search.SearchRoot:
        """The position once the proved mines are shared out like this."""
        need = goal(self._mines) - tally(self.rows, MOVERS) - ours
        their_need = goal(self._mines) - tally(self.rows, OPPONENTS) - theirs
        return self._root._replace(score=Scoreline(need, their_need, *self._bombs))

    def _index(self, square: Square) -> int:
        return (square[0] + 1) * self._root.stride + square[1] + 1

    def _after_square(self, square: Square) -> float:
        """The proved mines go to the mover after a hit, and to the opponent after a miss."""
        at, proved, hit = self._index(square), len(self.proved), self.mine_chance(square)

        def given(mine: bool, root: search.SearchRoot) -> float:
            chances = root.chances.copy()
            chances[at] = mine
            return search.after_square(root._replace(chances=chances), at)

        after_hit = given(True, self._after_taking(proved, 0)) if hit else 0.0
        return hit * after_hit + (1 - hit) * given(False, self._after_taking(0, proved))

    def _after_bomb(self, move: Move) -> float:
        """The mean over drawn layouts. Proved mines outside the area go to the opponent."""
        squares = squares_of(self._grid, move)
        inside = sum(square in self.proved for square in squares)
        root = self._after_taking(inside, len(self.proved) - inside)
        need, their_need, _, their_bomb, _ = root.score
        area, features = np.array([*map(self._index, squares)], np.int64), np.empty(FEATURES, "f")
        counted, defeats = count(root.board, root.stride, root.mines), 0.0
        seed_draws(_SEED)
        for _ in range(BOMB_DRAWS):
            board = root.board.copy()
            found = int(uncover(board, root.stride, draw_layout(counted, root.board), area))
            if found < need:
                theirs = Scoreline(their_need, need - found, their_bomb, False)
                defeats += search.evaluate_board(root, board, theirs, found, NOWHERE, features)[1]
        return 1 - defeats / BOMB_DRAWS
