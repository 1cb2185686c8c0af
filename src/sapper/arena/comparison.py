"""Two players' results on the same seeds, and what they say about the difference."""

import math
from dataclasses import dataclass

from sapper.arena.score import Z_95, Score

_HALVINGS = 60


@dataclass(frozen=True, slots=True)
class Comparison:
    first: Score
    second: Score
    only_first: int
    """The games that the first player won and the second lost."""
    only_second: int

    @property
    def difference(self) -> float:
        """The first player's rate less the second's."""
        return (self.only_first - self.only_second) / self.first.games

    @property
    def interval(self) -> tuple[float, float]:
        """Tango's 95% interval for paired results, which also holds if few games differ."""
        games = self.first.games
        return (
            _lowest_difference(games, self.only_first, self.only_second),
            -_lowest_difference(games, self.only_second, self.only_first),
        )


def _lowest_difference(games: int, gained: int, lost: int) -> float:
    """Bisects for the lowest true difference that the score test does not reject."""
    low, high = -1.0, (gained - lost) / games
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        if gained - lost - games * middle > Z_95 * _deviation(games, gained, lost, middle):
            low = middle
        else:
            high = middle
    return low


def _deviation(games: int, gained: int, lost: int, difference: float) -> float:
    """The standard deviation of `gained - lost`, if that is the true difference."""
    # The likeliest chance of a `lost` game is the larger root of a quadratic.
    linear = (2 * games - gained + lost) * difference - gained - lost
    spread = difference * (1 - difference)
    root = math.sqrt(max(linear**2 + 8 * games * lost * spread, 0))
    chance_lost = (root - linear) / (4 * games)
    return math.sqrt(max(games * (2 * chance_lost + spread), 0))
