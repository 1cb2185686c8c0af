"""Lights, also called Akari or Light Up: place lamps until every square is lit."""

from sapper.puzzles.lights.board import check_marks
from sapper.puzzles.lights.game_id import from_game_id, to_game_id
from sapper.puzzles.lights.generator import generate
from sapper.puzzles.lights.hints import next_step
from sapper.puzzles.lights.search import solve

__all__ = ["check_marks", "from_game_id", "generate", "next_step", "solve", "to_game_id"]
