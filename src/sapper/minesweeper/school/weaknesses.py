"""Which patterns give a player the most trouble."""

from collections.abc import Iterable

from sapper.minesweeper.messages import PatternTotal
from sapper.solver.patterns import Pattern

SHOWN = 3


def weakest(totals: Iterable[PatternTotal]) -> list[PatternTotal]:
    """Adds up the totals of some games. The most missed pattern is first, and then the slowest."""
    sums: dict[Pattern, PatternTotal] = {}
    for total in totals:
        pattern = total["pattern"]
        so_far = sums.setdefault(
            pattern, {"pattern": pattern, "clicks": 0, "errors": 0, "spent_ms": 0}
        )
        so_far["clicks"] += total["clicks"]
        so_far["errors"] += total["errors"]
        so_far["spent_ms"] += total["spent_ms"]
    ranked = sorted(sums.values(), key=lambda it: (-it["errors"], -it["spent_ms"] / it["clicks"]))
    return ranked[:SHOWN]
