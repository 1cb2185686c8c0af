"""Minefield, a dice race by Kenneth P. Langer, from his book 36 New Dice Games."""

from sapper.minefield.bot.player import choose_move
from sapper.minefield.position import Move, Position, Team
from sapper.minefield.whole_game import Game

__all__ = ["Game", "Move", "Position", "Team", "choose_move"]
