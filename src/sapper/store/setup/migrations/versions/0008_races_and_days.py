"""Races, daily boards, and what the lobby lists."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "shared_boards",
        sa.Column("key", sa.String(64), primary_key=True),
        sa.Column("secret_until_ms", sa.BigInteger, nullable=False),
    )
    _add_daily_boards()
    _add_listing()
    _score_solved_puzzles()


def _add_daily_boards() -> None:
    pass


# The lobby


def _add_listing() -> None:
    op.add_column("rooms", sa.Column("listed_until_ms", sa.BigInteger))
    op.create_index("ix_rooms_listed_until_ms", "rooms", ["listed_until_ms"])


def _score_solved_puzzles() -> None:
    """The next start reads their logs, and gives each its result."""
    op.execute(
        "INSERT INTO unscored (room) SELECT id FROM rooms"
        " WHERE game = 'puzzles' AND finished_ms IS NOT NULL"
        " AND id NOT IN (SELECT room FROM unscored)"
    )
