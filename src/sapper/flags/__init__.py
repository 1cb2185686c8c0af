"""Flags: Minesweeper for two, in which the mines are the prize."""

from sapper.flags.bot.player import choose_move
from sapper.flags.position import Move
from sapper.flags.whole_game import Game

__all__ = ["Game", "Move", "choose_move"]
