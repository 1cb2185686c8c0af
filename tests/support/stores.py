"""Rows to fill a database with, and ways to compare and to damage one."""

import asyncio
import sqlite3
from contextlib import closing

from sqlalchemy import select

from sapper.core.room_log import Entry, Header, Occupant
from sapper.store import tables
from sapper.store.database import Database
from sapper.store.queries import log
from tests.support.server import connected


def open_room(connection, room, player="ada"):
    header = Header(room, "minesweeper", (Occupant(player),))
    log.create(connection, header, Entry(0, 0, []), None)


def move(room, seq, padding=0):
    entry = Entry(seq, seq, [{"kind": "x" * padding}])
    return lambda connection: log.append(connection, room, entry, finishes=False)


def write(database, *changes):
    """Each change's answer or error, when all are asked for at once."""

    async def together():
        return await asyncio.gather(*map(database.write, changes), return_exceptions=True)

    return asyncio.run(together())


def fill(place, moves=50, padding=1000):
    with closing(Database(place)) as database:
        write(database, lambda connection: open_room(connection, "room"))
        write(database, *(move("room", seq, padding) for seq in range(1, moves + 1)))
    return place


def contents(place):
    kept = [
        it for it in tables.metadata.sorted_tables if it.name not in (*tables.TRANSIENT, "roster")
    ]
    with connected(place) as connection:
        return {
            table.name: connection.execute(select(table).order_by(*table.primary_key)).all()
            for table in kept
        }


def execute(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(statement).fetchall()


def _edited(edit):
    return lambda file: file.write_bytes(edit(fill(file).read_bytes()))


UNUSABLE = {
    "newer": (
        lambda file: execute(fill(file), "UPDATE alembic_version SET version_num = '9999'"),
        "a newer Sapper",
    ),
    "foreign": (lambda file: execute(file, "CREATE TABLE recipes (name)"), "another program"),
    "garbage": (lambda file: file.write_text("Dear diary, " * 100), "not a database"),
    "one byte": (_edited(lambda data: data[:1]), "damaged"),
    "cut in half": (_edited(lambda data: data[: len(data) // 2]), "damaged"),
    "cut in a page": (_edited(lambda data: data[:-100]), "damaged"),
    "bad page": (_edited(lambda data: data[:-4096] + b"\xff" * 4096), "damaged"),
    "lost table": (lambda file: execute(fill(file), "DROP TABLE paths"), "damaged"),
}
"""How to make each kind of file that must be refused, and what the refusal says."""
