"""Minesweeper."""

from sapper.layout import Layout
from sapper.minesweeper.deal import generate
from sapper.minesweeper.player import choose_moves, probabilities

__all__ = ["Layout", "choose_moves", "generate", "probabilities"]
