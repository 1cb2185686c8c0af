"""The catalogue of measures, and how each follows from what a game counted."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import cast

from sapper.core.i18n import format_number, msgid, tr
from sapper.core.scores import Score
from sapper.minesweeper.messages import MeasureEntry, MeasureFormat

STNB_SCALES = {"classic": 36, "intermediate": 162, "professional": 435}
"""By level, as in ms-toollib. The community has agreed on none for the others."""
_SPECS = {"count": ".0f", "decimal": ".2f", "percent": ".0%"}


@dataclass(frozen=True, slots=True)
class Measure:
    title: str
    explanation: str
    format: MeasureFormat = "count"
    higher_is_better: bool | None = None
    """None if it describes the board or a style of play, and so is neither good nor bad."""

    def text(self, value: float | None) -> str:
        if value is None:
            return "–"
        if self.format == "milliseconds":
            return tr("{seconds} s", seconds=format_number(value / 1000, ".3f"))
        return format_number(value, _SPECS[self.format])


MEASURES = {
    "time_ms": Measure(
        msgid("Time"), msgid("The time from the first click to the last."), "milliseconds", False
    ),
    "bbbv": Measure(
        msgid("3BV"),
        msgid(
            "The fewest left clicks that clear the board: one for each opening, and one for each "
            "number that touches none."
        ),
    ),
    "solved_bbbv": Measure(
        msgid("Solved 3BV"), msgid("The part of the board’s 3BV that was cleared.")
    ),
    "bbbv_per_second": Measure(
        msgid("3BV/s"), msgid("The speed of play: solved 3BV ÷ seconds."), "decimal", True
    ),
    "clicks": Measure(
        msgid("Clicks"), msgid("Left clicks + right clicks + chords, wasted ones too.")
    ),
    "left_clicks": Measure(
        msgid("Left clicks"), msgid("Every click to open a square, wasted ones too.")
    ),
    "right_clicks": Measure(
        msgid("Right clicks"), msgid("Every click to mark a square, wasted ones too.")
    ),
    "chords": Measure(
        msgid("Chords"), msgid("Every click to open the squares around a number, wasted ones too.")
    ),
    "efficiency": Measure(
        msgid("Efficiency"),
        msgid("Solved 3BV ÷ clicks, also called IOE. Only chords can take it past 100%."),
        "percent",
        True,
    ),
    "solved_share": Measure(
        msgid("Solved"),
        msgid("The share of the board that was cleared: solved 3BV ÷ 3BV."),
        "percent",
        True,
    ),
    "estimated_ms": Measure(
        msgid("Est. time"),
        msgid("The time that the whole board would take at this pace: time × 3BV ÷ solved 3BV."),
        "milliseconds",
        False,
    ),
    "openings": Measure(
        msgid("Openings"),
        msgid("An opening is a patch of blank squares, which one click opens with its rim."),
    ),
    "islands": Measure(
        msgid("Islands"),
        msgid("An island is a group of numbers that touch each other, but no blank square."),
    ),
    "zini": Measure(
        msgid("ZiNi"),
        msgid(
            "About how many clicks the board takes with flags and chords, for someone who knows "
            "where the mines are. It is an estimate, so it can be beaten."
        ),
    ),
    "zini_efficiency": Measure(
        msgid("ZiNi ÷ clicks"),
        msgid(
            "At 100%, the game took as few clicks as ZiNi. Only a cleared board has this measure."
        ),
        "percent",
        True,
    ),
    "useful_clicks": Measure(
        msgid("Useful clicks"),
        msgid(
            "The left clicks that opened a safe square, the chords that opened any square, and the "
            "first flag on each mine."
        ),
    ),
    "correctness": Measure(
        msgid("Correctness"),
        msgid("The share of the clicks that were not wasted: useful clicks ÷ clicks."),
        "percent",
        True,
    ),
    "throughput": Measure(
        msgid("Throughput"),
        msgid("How much each useful click cleared: solved 3BV ÷ useful clicks."),
        "decimal",
        True,
    ),
    "rqp": Measure(
        msgid("RQP"),
        msgid(
            "Time and speed in one figure: seconds² ÷ solved 3BV. Lower is better. Some programs "
            "use seconds × (seconds + 1) instead, and show a little more."
        ),
        "decimal",
        False,
    ),
    "stnb": Measure(
        msgid("STNB"),
        msgid(
            "A score that can be compared across levels: c × solved 3BV ÷ seconds^1.7 × "
            "√(solved 3BV ÷ 3BV). Here c is 36 for Classic Beginner (8×8), 162 for Intermediate "
            "and 435 for Professional. Other sizes have no STNB."
        ),
        "decimal",
        True,
    ),
}
"""By name, in the order in which they are shown."""


def catalogue() -> list[MeasureEntry]:
    """`MEASURES` as JSON, in English. The templates translate it."""
    return [cast(MeasureEntry, {"name": name, **asdict(it)}) for name, it in MEASURES.items()]


def values(score: Score) -> dict[str, float | None]:
    """Every measure of a result. One that is undefined, or was not stored then, is None."""
    if score.time_ms is None:
        return dict.fromkeys(MEASURES)
    return from_counts({**score.measures, "time_ms": score.time_ms}, score.level)


def from_counts(counts: Mapping[str, float], level: str) -> dict[str, float | None]:
    time_ms, bbbv, solved = counts["time_ms"], counts["bbbv"], counts["solved_bbbv"]
    clicks = counts["left_clicks"] + counts["right_clicks"] + counts["chords"]
    useful, seconds = counts.get("useful_clicks"), time_ms / 1000
    derived = {
        "clicks": clicks,
        "bbbv_per_second": _ratio(solved * 1000, time_ms, 3),
        "efficiency": _ratio(solved, clicks),
        "solved_share": _ratio(solved, bbbv),
        "estimated_ms": _ratio(time_ms * bbbv, solved, None),
        "zini_efficiency": _ratio(counts.get("zini"), clicks) if solved == bbbv else None,
        "correctness": _ratio(useful, clicks),
        "throughput": _ratio(solved, useful),
        "rqp": _ratio(seconds**2, solved),
    }
    if scale := STNB_SCALES.get(level):
        derived["stnb"] = _ratio(scale * solved**1.5, seconds**1.7 * bbbv**0.5)
    return {name: derived.get(name, counts.get(name)) for name in MEASURES}


def _ratio(top: float | None, bottom: float | None, digits: int | None = 4) -> float | None:
    return round(top / bottom, digits) if top is not None and bottom else None
