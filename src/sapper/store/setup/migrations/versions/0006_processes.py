"""What several processes must know of each other."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "servers",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("seen_ms", sa.BigInteger, nullable=False),
        sa.Column("since_ms", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "presence",
        sa.Column("room", sa.String(16), sa.ForeignKey("rooms.id"), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("server", sa.String(16), primary_key=True),
        sa.Column("left_ms", sa.BigInteger, index=True),
    )
    op.create_table(
        "receipts",
        sa.Column("writer", sa.String(32), primary_key=True),
        sa.Column("batch", sa.BigInteger, nullable=False),
        sa.Column("at_ms", sa.BigInteger, nullable=False),
    )
    ticking = sa.text("attended_ms IS NOT NULL AND finished_ms IS NULL")
    op.create_index(
        "ix_rooms_ticking", "rooms", ["id"], postgresql_where=ticking, sqlite_where=ticking
    )
