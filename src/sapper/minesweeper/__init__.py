"""Minesweeper."""

from sapper.layout import Layout
from sapper.minesweeper.deal import generate

__all__ = ["Layout", "generate"]
