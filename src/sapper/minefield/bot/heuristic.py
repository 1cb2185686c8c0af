"""Play without the network: the two baselines, and the lower levels."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

MoveEffect = tuple[int, int, bool]
"""A legal move: the rows that it gains, the rows that its capture costs, and whether it leaves."""


@dataclass(frozen=True, slots=True)
class Heuristic:
    """Leaves if it can, else gains the most ground, else stops. Fields are chances to deviate."""

    sidestep: float = 0
    """Steps sideways rather than stop, which rerolls a die."""
    any_forward: float = 0
    """Takes any move that gains ground, and so may overlook a capture."""
    early_stop: float = 0
    """Ends the turn with a plain step forward still open."""

    def choose(self, effects: Sequence[MoveEffect], rng: Random) -> int | None:
        """The index of a move, or None to end the turn."""
        value = [(leaves, rows + setback) for rows, setback, leaves in effects]
        best = max(value, default=(False, 0))
        if best[1] <= 0:
            sideways = [index for index, (rows, _, _) in enumerate(effects) if rows == 0]
            return rng.choice(sideways) if sideways and rng.random() < self.sidestep else None
        if best == (False, 1) and rng.random() < self.early_stop:
            return None
        if not best[0] and rng.random() < self.any_forward:
            return rng.choice([index for index, (_, gain) in enumerate(value) if gain > 0])
        return value.index(best)


FORWARD, SIDESTEP = Heuristic(), Heuristic(sidestep=1)
