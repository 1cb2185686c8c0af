"""The computer's Minefield player. It is given a position, and never the secret behind the dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol, TypeVar

from sapper.core.chance import BOT_RANDOM
from sapper.minefield.bot.heuristic import FORWARD, SIDESTEP, Heuristic, MoveEffect
from sapper.minefield.position import Move, Position, ground_gained, progress

Move_co = TypeVar("Move_co", covariant=True)


class Choices(Protocol[Move_co]):
    """A position with a legal move. It is on the real rules, or in the arena the compiled ones."""

    def effects(self) -> Sequence[MoveEffect]:
        """One for each legal move."""

    def move(self, index: int | None) -> Move_co:
        """The move at an index of `effects`. None ends the turn."""

    def search(self, margin: float) -> Move_co:
        """The network's choice."""


@dataclass(frozen=True, slots=True)
class Strategy:
    heuristic: Heuristic
    network_share: float = 0
    """The share of its choices that the network makes. The heuristic makes the others."""
    margin: float = 0
    """Choices this close to the best, in log odds, are searched one reroll deeper."""

    def choose(self, choices: Choices[Move_co], rng: Random) -> Move_co:
        if rng.random() < self.network_share:
            return choices.search(float(self.margin))
        return choices.move(self.heuristic.choose(choices.effects(), rng))


STRATEGIES = {
    "easy": Strategy(Heuristic(any_forward=0.3, early_stop=0.03)),
    "normal": Strategy(Heuristic(sidestep=0.6)),
    "hard": Strategy(SIDESTEP, network_share=0.45),
    # The heuristic's rare choice gains ground or stops, so a turn cannot go to and fro for ever.
    "expert": Strategy(FORWARD, network_share=0.9995, margin=0.3),
}
LEVELS = tuple(STRATEGIES)


def choose_move(position: Position, level: str = "normal") -> Move | None:
    """The computer's move at a level, or None to end the turn."""
    return choose_seeded(position, level, BOT_RANDOM)


def choose_seeded(position: Position, level: str, rng: Random) -> Move | None:
    """`choose_move` with the caller's own source of chance."""
    if level not in STRATEGIES:
        raise ValueError(f"The level must be one of {', '.join(LEVELS)}, not {level!r}.")
    moves = position.legal_moves()
    return STRATEGIES[level].choose(_RealChoices(position, moves), rng) if moves else None


@dataclass(frozen=True, slots=True)
class _RealChoices:
    position: Position
    moves: list[Move]

    def effects(self) -> list[MoveEffect]:
        return [move_effect(self.position, move) for move in self.moves]

    def move(self, index: int | None) -> Move | None:
        return None if index is None else self.moves[index]

    def search(self, margin: float) -> Move | None:
        from sapper.minefield.bot.search import best_move

        return best_move(self.position, margin)


def move_effect(position: Position, move: Move) -> MoveEffect:
    rows = progress(position.turn, move.target) - progress(position.turn, move.origin)
    return rows, ground_gained(position, move) - rows, move.target == "off"
