"""A count of wins, and what it says about a player."""

import math
from dataclasses import dataclass
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Score:
    games: int
    wins: int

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
        spread = _Z * math.sqrt(count * (self.games - count) / self.games + _Z**2 / 4)
        return (count + _Z**2 / 2 - spread) / (self.games + _Z**2)
