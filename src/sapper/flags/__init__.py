"""Flags: Minesweeper for two, in which the mines are the prize."""

from sapper.flags.bot.player import choose_move
from sapper.flags.position import Move

__all__ = ["Move", "choose_move"]
