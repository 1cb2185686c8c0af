"""The tables as they are today. Each change to them is also a migration."""

from sqlalchemy import (
    BigInteger,
    Column,
    ForeignKey,
    Integer,
    MetaData,
    String,
    Table,
    Text,
)

REVISION = "0003"
"""The newest migration. Knowing it here saves loading Alembic on an ordinary start."""

metadata = MetaData()

rooms = Table(
    "rooms",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("game", String(32), nullable=False),
    Column("created_ms", BigInteger, nullable=False),
    Column("finished_ms", BigInteger),
    Column("code", String(8), index=True, unique=True),
    # When a server last watched the room's running clock, so that an outage can be measured.
    Column("attended_ms", BigInteger),
)

seats = Table(
    "seats",
    metadata,
    Column("room", String(16), ForeignKey("rooms.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("player", String(32), index=True),
    Column("name", Text),
    Column("computer", String(16)),
)

# One row for each command, with all that followed from it. The key settles every race.
log = Table(
    "log",
    metadata,
    Column("room", String(16), ForeignKey("rooms.id"), primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("at_ms", BigInteger, nullable=False),
    Column("seat", Integer),
    Column("command_id", String(64)),
    Column("version", Integer, nullable=False),
    Column("events", Text, nullable=False),
)

# The pointer's path, in batches. Each sample's time counts from its batch's start.
paths = Table(
    "paths",
    metadata,
    Column("room", String(16), ForeignKey("rooms.id"), primary_key=True),
    Column("batch", Integer, primary_key=True),
    Column("start_ms", BigInteger, nullable=False),
    Column("length", Integer, nullable=False),
    Column("samples", Text, nullable=False),
)
