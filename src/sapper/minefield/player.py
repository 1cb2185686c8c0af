"""The computer's Minefield player."""

import random

from sapper.minefield.position import Move, Position, ground_gained, progress

LEVELS = ("easy", "normal", "hard", "expert")
DISTINCT_LEVELS = ("easy", "normal")


def choose_move(position: Position, level: str = "normal") -> Move | None:
    """The computer's move at a level, or None to end the turn."""
    if level not in LEVELS:
        raise ValueError(f"The level must be one of {', '.join(LEVELS)}, not {level!r}.")
    moves = position.legal_moves()
    best = max(moves, key=lambda m: (m.target == "off", ground_gained(position, m)), default=None)
    if best is None or ground_gained(position, best) > 0:
        return best
    # A step sideways loses nothing, and rerolls a die that would otherwise go unused.
    side = position.turn
    sideways = [m for m in moves if progress(side, m.origin) == progress(side, m.target)]
    return random.choice(sideways) if sideways and level != "easy" else None
