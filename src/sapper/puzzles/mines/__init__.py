"""Mines: some squares show how many mines are around them, and the total is given."""

from sapper.puzzles.mines.generator import generate
from sapper.puzzles.mines.hints import next_step
from sapper.puzzles.mines.rules import judge
from sapper.puzzles.mines.solving import solve

__all__ = ["generate", "judge", "next_step", "solve"]
