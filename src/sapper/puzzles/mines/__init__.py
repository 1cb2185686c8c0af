"""Mines: some squares show how many mines are around them, and the total is given."""

from sapper.puzzles.mines.generator import generate
from sapper.puzzles.mines.hints import next_step
from sapper.puzzles.mines.rules import check_marks
from sapper.puzzles.mines.solving import solve

__all__ = ["check_marks", "generate", "next_step", "solve"]
