"""Races, daily boards, what the lobby lists, and players' progress."""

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
    op.add_column("rooms", sa.Column("parent", sa.String(16)))
    op.create_index("ix_rooms_parent", "rooms", ["parent"])
    _add_daily_boards()
    _add_listing()
    _add_progress()
    _score_solved_puzzles()


def _add_daily_boards() -> None:
    op.create_table(
        "server_secrets",
        sa.Column("name", sa.String(32), primary_key=True),
        sa.Column("value", sa.String(64), nullable=False),
    )
    op.create_table(
        "daily_boards",
        sa.Column("game", sa.String(32), primary_key=True),
        sa.Column("day", sa.String(10), primary_key=True),
        sa.Column("level", sa.String(32), primary_key=True),
        sa.Column("board", sa.JSON, nullable=False),
        sa.Column("ends_ms", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "daily_attempts",
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("game", sa.String(32), primary_key=True),
        sa.Column("day", sa.String(10), primary_key=True),
        sa.Column("level", sa.String(32), primary_key=True),
        sa.Column("room", sa.String(16), sa.ForeignKey("rooms.id"), index=True),
        sa.Column("begun_ms", sa.BigInteger, nullable=False),
        sa.Column("ends_ms", sa.BigInteger, nullable=False),
        sa.Column("time_ms", sa.BigInteger),
    )
    op.create_index(
        "ix_daily_attempts_order", "daily_attempts", ["game", "day", "level", "time_ms"]
    )


def _add_listing() -> None:
    op.add_column("rooms", sa.Column("listed_until_ms", sa.BigInteger))
    op.create_index("ix_rooms_listed_until_ms", "rooms", ["listed_until_ms"])


def _add_progress() -> None:
    op.create_table(
        "progress",
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("game", sa.String(32), primary_key=True),
        sa.Column("key", sa.String(64), primary_key=True),
        sa.Column("value", sa.JSON, nullable=False),
        sa.Column("updated_ms", sa.BigInteger, nullable=False),
    )


def _score_solved_puzzles() -> None:
    """The next start reads their logs, and gives each its result."""
    op.execute(
        "INSERT INTO unscored (room) SELECT id FROM rooms"
        " WHERE game = 'puzzles' AND finished_ms IS NOT NULL"
        " AND id NOT IN (SELECT room FROM unscored)"
    )
