"""The values for Minesweeper's section of the profile: bests by level, and charts of progress."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection

from sapper.core.scores import Score
from sapper.minesweeper.records import TITLES, speed
from sapper.records import history
from sapper.records.tallies import Tally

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
    charts = _charts(history.latest_wins(connection, charted[chart], WINS_CHARTED)) if chart else {}
    return {"tallies": listed, "charted": charted, "chart": chart, "charts": charts}


def _charts(wins: Sequence[Score]) -> dict[str, str]:
    from sapper.server.charts import progress_chart

    series = {
        "Time in seconds": [win.time_ms / 1000 for win in wins if win.time_ms is not None],
        "3BV/s": [value for value in map(speed, wins) if value is not None],
    }
    return {
        name: progress_chart(
            values, f"{name}, win by win: from {values[0]:.2f} to {values[-1]:.2f}"
        )
        for name, values in series.items()
        if values
    }
