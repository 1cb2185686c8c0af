"""A count of wins, and what it says about a player."""

import math
from dataclasses import dataclass, field
from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Record:
    """One game of a run. With the run's terms, it is all that `replay` needs."""

    number: int
    """Counted from 1. With two seats, the first player starts the odd games."""
    seed: int
    won: bool


@dataclass(frozen=True, slots=True)
class Score:
    games: int
    wins: int
    records: tuple[Record, ...] = field(default=(), repr=False, compare=False)

    @property
    def rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which also holds for few games and for rates near 0 or 1."""
        return self._lowest_rate(self.wins), 1 - self._lowest_rate(self.games - self.wins)

    def _lowest_rate(self, count: int) -> float:
        if count == 0:
            return 0.0
        spread = Z_95 * math.sqrt(count * (self.games - count) / self.games + Z_95**2 / 4)
        return (count + Z_95**2 / 2 - spread) / (self.games + Z_95**2)
