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


def _add_daily_boards() -> None:
    pass


# The lobby


def _add_listing() -> None:
    pass
