"""The computer's Minefield player. It is given a position, and never the secret behind the dice."""

from dataclasses import dataclass
from random import Random

from sapper.core.chance import BOT_RANDOM
from sapper.minefield.bot.heuristic import FORWARD, SIDESTEP, Heuristic, Option
from sapper.minefield.position import Move, Position, ground_gained, progress


@dataclass(frozen=True, slots=True)
class Style:
    instinct: Heuristic
    thought: float = 0
    """The share of its choices that the network makes."""
    margin: float = 0
    """Choices this close to the best, in log odds, are searched one reroll deeper."""

    def thinks(self, chance: Random) -> bool:
        return chance.random() < self.thought


STYLES = {
    "easy": Style(Heuristic(haste=0.3, oversight=0.03)),
    "normal": Style(Heuristic(sidestep=0.6)),
    "hard": Style(SIDESTEP, thought=0.45),
    # A rare choice by instinct gains ground or stops, so no shuffle can last for ever.
    "expert": Style(FORWARD, thought=0.9995, margin=0.3),
}
LEVELS = tuple(STYLES)


def choose_move(position: Position, level: str = "normal") -> Move | None:
    """The computer's move at a level, or None to end the turn."""
    if level not in STYLES:
        raise ValueError(f"The level must be one of {', '.join(LEVELS)}, not {level!r}.")
    style, moves = STYLES[level], position.legal_moves()
    if moves and style.thinks(BOT_RANDOM):
        from sapper.minefield.bot.search import best_move

        return best_move(position, style.margin)
    index = style.instinct.choose([option(position, move) for move in moves], BOT_RANDOM)
    return None if index is None else moves[index]


def option(position: Position, move: Move) -> Option:
    rows = progress(position.turn, move.target) - progress(position.turn, move.origin)
    return rows, ground_gained(position, move) - rows, move.target == "off"
