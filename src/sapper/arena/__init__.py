"""Seeded games between computer players."""

from sapper.arena.comparison import Comparison
from sapper.arena.runs import compare, measure, replay
from sapper.arena.score import Record, Score
from sapper.arena.terms import ArenaError, Terms

__all__ = ["ArenaError", "Comparison", "Record", "Score", "Terms", "compare", "measure", "replay"]
