"""The profile's charts of a level: its latest wins, or all of its personal bests."""

from collections.abc import Sequence
from statistics import fmean

from markupsafe import Markup

from sapper.core.i18n import msgid, tr
from sapper.minesweeper.measures import MEASURES, values
from sapper.records.rows import StoredResult
from sapper.records.tallies import Tally
from sapper.server.charts import DATES, Point, progress_chart

CHARTED = {"time_ms": msgid("Time in seconds"), "bbbv_per_second": msgid("3BV/s")}
AVERAGED = 10


def latest_wins(tally: Tally, wins: Sequence[StoredResult]) -> dict[str, Markup]:
    """The wins are evenly spaced, since an evening's would lie on one another on a time axis."""
    ended = sorted(wins, key=lambda win: (win.finished_ms, win.room))
    measured = [(win.room, win.finished_ms or 0, values(win)) for win in ended]
    charts = {}
    for name, title in CHARTED.items():
        bests = tally.bests_in_turn(name)
        best_rooms = {best["room"] for best in bests}
        known = [(room, at, value) for room, at, it in measured if (value := it[name]) is not None]
        if not (bests and known):
            continue
        points = [
            _point(name, x, room, at_ms, value, is_best=room in best_rooms)
            for x, (room, at_ms, value) in enumerate(known)
        ]
        line = []
        for x, (room, at_ms, value) in enumerate(known):
            so_far = [it["value"] for it in bests if (it["at_ms"], it["room"]) <= (at_ms, room)]
            line.append((x, _plotted(name, so_far[-1] if so_far else value)))
        means = [
            (x, fmean(point.y for point in points[x - AVERAGED + 1 : x + 1]))
            for x in range(AVERAGED - 1, len(points))
        ]
        dates = [(x, points[x].at_ms) for x in _spread(0, len(points) - 1)]
        charts[tr(title)] = progress_chart(tr(title), points, line, means, dates)
    return charts


def all_bests(tally: Tally, now_ms: int) -> dict[str, Markup]:
    """On a time axis, from the first win until now."""
    charts = {}
    for name, title in CHARTED.items():
        points = [
            _point(name, best["at_ms"], best["room"], best["at_ms"], best["value"], is_best=True)
            for best in tally.bests_in_turn(name)
        ]
        if points:
            last_ms = max(now_ms, points[-1].at_ms)
            line = [*((point.x, point.y) for point in points), (last_ms, points[-1].y)]
            dates = [(at_ms, at_ms) for at_ms in _spread(points[0].at_ms, last_ms)]
            charts[tr(title)] = progress_chart(tr(title), points, line, [], dates)
    return charts


def _point(name: str, x: int, room: str, at_ms: int, value: float, *, is_best: bool) -> Point:
    text, address = MEASURES[name].text(value), f"/minesweeper/{room}/replay"
    return Point(x, _plotted(name, value), at_ms, text, address, is_best)


def _plotted(name: str, value: float) -> float:
    return value / 1000 if MEASURES[name].format == "milliseconds" else value


def _spread(first: int, last: int) -> list[int]:
    return sorted({first + (last - first) * step // (DATES - 1) for step in range(DATES)})
