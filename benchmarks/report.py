"""One way to state a figure beside its target."""

import math
from collections.abc import Sequence


def percentile(values: Sequence[float], percent: float) -> float:
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def report(work: str, figure: str, target: str = "", met: bool | None = None) -> None:
    verdict = "" if met is None else f"   [target {target}: {'met' if met else 'MISSED'}]"
    print(f"{work}: {figure}{verdict}", flush=True)
