"""The library of a player's games."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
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
