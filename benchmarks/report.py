"""One way to state a figure beside its target."""

import math
from collections.abc import Sequence

from sapper.arena import Score


def percentile(values: Sequence[float], percent: float) -> float:
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def report(work: str, figure: str, target: str = "", met: bool | None = None) -> None:
    verdict = "" if met is None else f"   [target {target}: {'met' if met else 'MISSED'}]"
    print(f"{work}: {figure}{verdict}", flush=True)


def report_score(work: str, score: Score, least: float | None = None) -> None:
    low, high = score.interval
    figure = f"{score.rate:.2%} ({low:.2%} to {high:.2%}) of {score.games}"
    report(work, figure, f"{least or 0:.1%}", None if least is None else score.rate >= least)
