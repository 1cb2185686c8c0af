"""The tables as they are today. Each change to them is also a migration."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    false,
    text,
)

REVISION = "0009"
"""The newest migration. Knowing it here saves loading Alembic on an ordinary start."""

metadata = MetaData()

_CLOCK_RUNNING = text("attended_ms IS NOT NULL AND finished_ms IS NULL")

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
    # Empty unless the maker chose to list the invitation in the lobby.
    Column("listed_until_ms", BigInteger, index=True),
    # For a room that no player owns, such as a rival's game: the room with which it is deleted.
    Column("parent", String(16), index=True),
    Index("ix_rooms_ticking", "id", postgresql_where=_CLOCK_RUNNING, sqlite_where=_CLOCK_RUNNING),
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

# One row for each command, with its events. Of two writers with the same `seq`, one fails.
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

# The pointer's path, in batches that `path_codec` packs. Times count from a batch's start.
paths = Table(
    "paths",
    metadata,
    Column("room", String(16), ForeignKey("rooms.id"), primary_key=True),
    Column("batch", Integer, primary_key=True),
    Column("start_ms", BigInteger, nullable=False),
    Column("length", Integer, nullable=False),
    Column("samples", Text, nullable=False),
)

# A guest has no row until they pick a name.
players = Table(
    "players",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("name", Text),
    Column("name_key", Text, index=True, unique=True),
    Column("password_hash", Text),
)

# A guest's id is the hash of their cookie, and needs no row. Signing in adds a row that maps the
# hash to an account, and signing out empties its `player`. `accounts/sessions.py` and
# `accounts/deletion.py` also store longer markers here: neither database enforces a text's length.
sessions = Table(
    "sessions",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("player", String(32), index=True),
)

sign_in_attempts = Table(
    "sign_in_attempts",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("name_key", Text, nullable=False),
    Column("address", Text, nullable=False),
    Column("at_ms", BigInteger, nullable=False, index=True),
)

# One counter, incremented when a session ends or a seat changes hands. Every process polls it.
roster = Table(
    "roster",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("version", BigInteger, nullable=False),
)

SORT_KEYS = tuple(f"sort_key_{number}" for number in range(19))
"""Columns of `results` for a game's measures, in the order of its `Library.measures`."""

# A row for each player of a game. `records.rows.StoredResult` describes the columns.
results = Table(
    "results",
    metadata,
    Column("room", String(16), ForeignKey("rooms.id"), primary_key=True),
    Column("player", String(32), primary_key=True),
    Column("game", String(32), nullable=False),
    Column("level", String(32), nullable=False),
    Column("variant", String(32), nullable=False),
    Column("begun_ms", BigInteger, nullable=False),
    Column("finished_ms", BigInteger),
    Column("outcome", String(16), nullable=False),
    Column("time_ms", BigInteger),
    Column("measures", JSON, nullable=False),
    Column("unaided", Boolean, nullable=False),
    Column("tallied", Boolean, nullable=False),
    Column("digest", String(64), index=True),
    Column("ranked", Boolean, nullable=False),  # True when `unranked` is an empty list.
    Column("unranked", JSON, nullable=False),
    Index("ix_results_time", "time_ms"),  # Finds the game that a file was exported from.
    # These follow from the rest, by `records.rows.to_columns`.
    Column("in_style", Boolean, nullable=False, server_default=false()),
    Column("restart", Boolean, nullable=False, server_default=false()),
    *(Column(name, Integer) for name in SORT_KEYS),
    # It holds all that the library filters and sorts by. PostgreSQL allows 32 columns.
    Index(
        "ix_results_history",
        *("player", "begun_ms", "room", "restart", "game", "level", "outcome", "variant"),
        *("in_style", "digest", "time_ms", *SORT_KEYS),
    ),
    Index(
        "ix_results_progress", "player", "game", "level", "variant", "unaided", "begun_ms", "room"
    ),
)

# Imports that are in nobody's history. `result` is the row that claiming one would add to it.
watched = Table(
    "watched",
    metadata,
    Column("room", String(16), ForeignKey("rooms.id"), primary_key=True),
    Column("digest", String(64), nullable=False, index=True),
    Column("expires_ms", BigInteger, nullable=False, index=True),
    Column("result", JSON(none_as_null=True)),
)

# Tallies and standings follow from the results, and can be counted again from them.
tallies = Table(
    "tallies",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("game", String(32), primary_key=True),
    Column("level", String(32), primary_key=True),
    Column("variant", String(32), primary_key=True),
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("drawn", Integer, nullable=False),
    Column("streak", Integer, nullable=False),
    Column("longest_streak", Integer, nullable=False),
    Column("streak_at_stake", Integer, nullable=False),
    Column("latest_ms", BigInteger, nullable=False),
    Column("latest_room", String(16), nullable=False),
    Column("bests", JSON, nullable=False),
    Column("beaten_bests", JSON, nullable=False, server_default="{}"),
    Column("mastery", Integer, nullable=False, server_default="0"),
    Column("latest_outcomes", String(100), nullable=False, server_default=""),
)

# The players whose tallies a migration dropped. The server counts them when it starts.
uncounted = Table("uncounted", metadata, Column("player", String(32), primary_key=True))

standings = Table(
    "standings",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("game", String(32), primary_key=True),
    Column("category", String(32), primary_key=True),
    Column("with_imports", Boolean, primary_key=True),
    Column("period", String(16), primary_key=True),
    Column("level", String(32), primary_key=True),
    Column("time_ms", BigInteger, nullable=False),
    Column("tiebreak", BigInteger, nullable=False),
    Column("room", String(16), nullable=False),
    Index(
        "ix_standings_order",
        "game",
        "category",
        "with_imports",
        "period",
        "level",
        "time_ms",
        "tiebreak",
        "player",
    ),
)

# The boards of races and days, for `rooms/visibility.py`.
shared_boards = Table(
    "shared_boards",
    metadata,
    Column("key", String(64), primary_key=True),
    Column("secret_until_ms", BigInteger, nullable=False),
)

# Random values, in hexadecimal, that are made once and never sent.
server_secrets = Table(
    "server_secrets",
    metadata,
    Column("name", String(32), primary_key=True),
    Column("value", String(64), nullable=False),
)

# Each board as it was dealt, so that a later generator cannot change it. A day is YYYY-MM-DD.
daily_boards = Table(
    "daily_boards",
    metadata,
    Column("game", String(32), primary_key=True),
    Column("day", String(10), primary_key=True),
    Column("level", String(32), primary_key=True),
    Column("board", JSON, nullable=False),
    Column("ends_ms", BigInteger, nullable=False),
)

# Each player's first game on a daily board. `records/daily_attempts.py` describes the columns.
daily_attempts = Table(
    "daily_attempts",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("game", String(32), primary_key=True),
    Column("day", String(10), primary_key=True),
    Column("level", String(32), primary_key=True),
    Column("room", String(16), ForeignKey("rooms.id"), index=True),
    Column("begun_ms", BigInteger, nullable=False),
    Column("ends_ms", BigInteger, nullable=False),
    Column("time_ms", BigInteger),
    Index("ix_daily_attempts_order", "game", "day", "level", "time_ms"),
)

# What a player has learned, under keys that each game chooses for itself.
progress = Table(
    "progress",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("game", String(32), primary_key=True),
    Column("key", String(64), primary_key=True),
    Column("value", JSON, nullable=False),
    Column("updated_ms", BigInteger, nullable=False),
)

# Rooms stored before games of their kind had results, until the next start has read them.
unscored = Table(
    "unscored",
    metadata,
    Column("room", String(16), primary_key=True),
)

# The running processes on PostgreSQL. `since_ms` is the end of the last outage of them all.
servers = Table(
    "servers",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("seen_ms", BigInteger, nullable=False),
    Column("since_ms", BigInteger, nullable=False),
)

# On PostgreSQL, where the seats of friends are connected. `left_ms` is empty while they are.
presence = Table(
    "presence",
    metadata,
    Column("room", String(16), ForeignKey("rooms.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("server", String(16), primary_key=True),
    Column("left_ms", BigInteger, index=True),
)

# On PostgreSQL, the last batch that each writer committed.
receipts = Table(
    "receipts",
    metadata,
    Column("writer", String(32), primary_key=True),
    Column("batch", BigInteger, nullable=False),
    Column("at_ms", BigInteger, nullable=False),
)

TRANSIENT = (servers.name, presence.name, receipts.name)
"""The tables about running processes, whose rows a restore leaves out."""
