"""A room's short code, and when a server last watched its clock."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("code", sa.String(8)))
    op.add_column("rooms", sa.Column("attended_ms", sa.BigInteger))
    op.create_index("ix_rooms_code", "rooms", ["code"], unique=True)
