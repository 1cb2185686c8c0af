"""What a game leaves in its player's history."""

from dataclasses import dataclass
from typing import Literal

Outcome = Literal["won", "lost", "drawn", "left", "unfinished", "undone", "played"]
"""Only "won" is a win. "undone" needed an undo, and in "played" one person held both seats."""


@dataclass(frozen=True, slots=True)
class Measures:
    time_ms: int
    bbbv: int
    solved_bbbv: int
    left_clicks: int
    right_clicks: int
    chords: int

    def derived(self) -> dict[str, float | None]:
        """The figures that follow from these. One that would divide by zero is None."""
        solved, clicks = self.solved_bbbv, self.left_clicks + self.right_clicks + self.chords
        return {
            "bbbv_per_second": round(solved * 1000 / self.time_ms, 3) if self.time_ms else None,
            "efficiency": round(solved / clicks, 4) if clicks else None,
            "solved_share": round(solved / self.bbbv, 4) if self.bbbv else None,
            "estimated_ms": round(self.time_ms * self.bbbv / solved) if solved else None,
        }


@dataclass(frozen=True, slots=True)
class Score:
    level: str
    """A level or size, or in a game for two, the opponent: a computer's level, or a person."""
    outcome: Outcome
    measures: Measures | None = None
    no_guess: bool = False
    nf: bool = False
    unaided: bool = False
    """A win that may stand as a personal best."""
    digest: str | None = None
    """Names the file that the game was imported from."""
    unranked: str | None = None
    """Why it does not rank, or None if it does."""
