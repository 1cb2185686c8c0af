"""The values for Minesweeper's section of the profile: bests by level, and charts of progress."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection

from sapper.minesweeper.measures import MEASURES
from sapper.minesweeper.records import TITLES
from sapper.records import history
from sapper.records.tallies import Tally
from sapper.rooms.clock import now_ms

CUSTOM_SIZES_SHOWN, WINS_CHARTED = 10, 100


def section(
    connection: Connection, tallies: Sequence[Tally], query: Mapping[str, str]
) -> dict[str, object]:
    """Lists every level in its order, and then the custom sizes that were played most."""
    listed = [tally for tally in tallies if tally.level in TITLES]
    listed.sort(key=lambda tally: (list(TITLES).index(tally.level), tally.variant))
    listed += [tally for tally in tallies if tally.level not in TITLES][:CUSTOM_SIZES_SHOWN]
    charted = {f"{it.level}-{it.variant}".removesuffix("-"): it for it in listed if it.bests}
    if (chart := query.get("chart", "")) not in charted:
        chart = max(charted, key=lambda name: charted[name].won, default="")
    span = "bests" if query.get("span") == "bests" else "latest"
    return {
        "tallies": listed,
        "measures": MEASURES,
        "charted": charted,
        "chart": chart,
        "span": span,
        "charts": _charts(connection, charted[chart], span) if chart else {},
    }


def _charts(connection: Connection, tally: Tally, span: str) -> Mapping[str, str]:
    from sapper.minesweeper.web import profile_charts

    if span == "bests":
        return profile_charts.all_bests(tally, now_ms())
    return profile_charts.latest_wins(tally, history.latest_wins(connection, tally, WINS_CHARTED))
