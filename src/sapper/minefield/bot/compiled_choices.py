"""`player.Choices` on the compiled rules, which lets the arena play without building Positions."""

from typing import NamedTuple

from sapper.core.jit import Array
from sapper.minefield.bot.encoding import decode
from sapper.minefield.bot.engine import STOP
from sapper.minefield.bot.expectimax import SearchBuffers, best_choice
from sapper.minefield.bot.heuristic import MoveEffect
from sapper.minefield.bot.simulation import move_effects
from sapper.minefield.position import SIDES, Position


class CompiledChoices(NamedTuple):
    """It is valid only until the next move, which changes the board in place."""

    seat: int
    board: Array
    markers: int
    dice: int
    buffers: SearchBuffers

    def effects(self) -> list[MoveEffect]:
        return move_effects(self.board, self.markers, self.dice, self.buffers.moves)

    def move(self, index: int | None) -> int:
        return STOP if index is None else int(self.buffers.moves[index])

    def search(self, margin: float) -> int:
        return best_choice(self.buffers, self.board, self.markers, self.dice, margin)

    def position(self) -> Position:
        return decode(self.board, self.markers, self.dice, SIDES[self.seat])
