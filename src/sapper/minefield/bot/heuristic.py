"""Play without the network: the two baselines, and the lower levels."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

Option = tuple[int, int, bool]
"""A legal move: the rows that it gains, the rows that its capture costs, and whether it leaves."""


@dataclass(frozen=True, slots=True)
class Heuristic:
    """Leaves if it can, else gains the most ground, else stops; with these odds of a change."""

    sidestep: float = 0
    """Steps sideways rather than stop, which rerolls a die."""
    haste: float = 0
    """Takes the first forward move that it sees, and so overlooks a capture."""
    oversight: float = 0
    """Ends the turn with a plain step forward still open."""

    def choose(self, options: Sequence[Option], chance: Random) -> int | None:
        """The index of an option, or None to end the turn."""
        worth = [(leaves, rows + setback) for rows, setback, leaves in options]
        best = max(worth, default=(False, 0))
        if best[1] <= 0:
            sideways = [index for index, (rows, _, _) in enumerate(options) if rows == 0]
            return chance.choice(sideways) if sideways and chance.random() < self.sidestep else None
        if best == (False, 1) and chance.random() < self.oversight:
            return None
        if not best[0] and chance.random() < self.haste:
            return chance.choice([index for index, (_, gain) in enumerate(worth) if gain > 0])
        return worth.index(best)


FORWARD, SIDESTEP = Heuristic(), Heuristic(sidestep=1)
