"""Minesweeper."""

from sapper.minesweeper.bot import choose_moves, probabilities
from sapper.minesweeper.drawing import draw
from sapper.minesweeper.formats.position import read_position
from sapper.minesweeper.formats.summary import read_replays
from sapper.minesweeper.generator import generate
from sapper.minesweeper.whole_game import Game
from sapper.solver.layout import Layout

__all__ = [
    "Game",
    "Layout",
    "choose_moves",
    "draw",
    "generate",
    "probabilities",
    "read_position",
    "read_replays",
]
