"""The library of a player's games."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    _drop_old_tallies()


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
