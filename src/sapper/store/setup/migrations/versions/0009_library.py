"""The library of a player's games."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_SORT_KEYS = [f"sort_key_{number}" for number in range(19)]
_CLICKS = "({left_clicks} + {right_clicks} + {chords})"
_STNB_SCALE = "CASE level WHEN 'classic' THEN 36 WHEN 'intermediate' THEN 162"
_STNB_SCALE += " WHEN 'professional' THEN 435 END"
# By sort key, the measures that follow from what Minesweeper had stored until this revision.
_MEASURES = {
    0: "{bbbv}",
    1: "{solved_bbbv}",
    2: "10000 * round(1e6 * {solved_bbbv} / nullif(time_ms, 0)) / 1000",
    3: _CLICKS,
    4: "{left_clicks}",
    5: "{right_clicks}",
    6: "{chords}",
    7: "1e4 * {solved_bbbv} / nullif(" + _CLICKS + ", 0)",
    8: "1e4 * {solved_bbbv} / nullif({bbbv}, 0)",
    9: "time_ms * {bbbv} / nullif({solved_bbbv}, 0)",
    17: "0.01 * time_ms * time_ms / nullif({solved_bbbv}, 0)",
    18: "1e4 * " + _STNB_SCALE + " * power({solved_bbbv}, 1.5)"
    " / nullif(power(CAST(time_ms AS FLOAT) / 1000, 1.7) * power({bbbv}, 0.5), 0)",
}


def upgrade() -> None:
    _add_library_columns()
    _drop_old_tallies()
    _watch_imports()


def _drop_old_tallies() -> None:
    """They counted imports, and lack mastery. Only the games know how to count them again."""
    op.create_table("uncounted", sa.Column("player", sa.String(32), primary_key=True))
    op.execute("INSERT INTO uncounted (player) SELECT DISTINCT player FROM tallies")
    op.execute("DELETE FROM tallies")
    for column in (
        sa.Column("beaten_bests", sa.JSON, nullable=False, server_default="{}"),
        sa.Column("mastery", sa.Integer, nullable=False, server_default="0"),
        sa.Column("latest_outcomes", sa.String(100), nullable=False, server_default=""),
    ):
        op.add_column("tallies", column)


def _watch_imports() -> None:
    op.create_table(
        "watched",
        sa.Column("room", sa.String(16), sa.ForeignKey("rooms.id"), primary_key=True),
        sa.Column("digest", sa.String(64), nullable=False, index=True),
        sa.Column("expires_ms", sa.BigInteger, nullable=False, index=True),
        sa.Column("result", sa.JSON),
    )
    op.create_index("ix_results_time", "results", ["time_ms"])


def _add_library_columns() -> None:
    op.drop_index("ix_results_history", "results")
    for name in ("in_style", "restart"):
        column = sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
        op.add_column("results", column)
    for name in _SORT_KEYS:
        op.add_column("results", sa.Column(name, sa.Integer))
    _fill_library_columns()
    filters = ["restart", "game", "level", "outcome", "variant", "in_style", "digest"]
    columns = ["player", "begun_ms", "room", *filters, "time_ms", *_SORT_KEYS]
    op.create_index("ix_results_history", "results", columns)


def _fill_library_columns() -> None:
    """In one statement, because there may be millions of rows."""
    connection = op.get_bind()
    names = "bbbv", "solved_bbbv", "left_clicks", "right_clicks", "chords"
    if connection.dialect.name == "sqlite":
        driver = connection.connection.driver_connection
        assert driver is not None
        driver.create_function("power", 2, pow)  # Not every build of SQLite has it.
        counts = {name: f"CAST(json_extract(measures, '$.{name}') AS FLOAT)" for name in names}
        nf, capped = "json_extract(measures, '$.nf')", "min({}, 2147483646)"
    else:
        counts = {name: f"CAST(measures ->> '{name}' AS FLOAT)" for name in names}
        nf = "CAST(measures ->> 'nf' AS BOOLEAN)"
        capped = "float8smaller({}, 2147483646)"  # Unlike `least`, it keeps a null.
    keys = [
        f"sort_key_{number} = CASE WHEN outcome <> 'left'"
        f" THEN round({capped.format(formula.format_map(counts))}) END"
        for number, formula in _MEASURES.items()
    ]
    op.execute(
        f"UPDATE results SET {', '.join(keys)}, in_style = {nf}, restart = outcome = 'left'"
        f" AND variant NOT IN ('race', 'daily') AND {_CLICKS.format_map(counts)} <= 1"
        " WHERE game = 'minesweeper' AND time_ms IS NOT NULL"
    )
