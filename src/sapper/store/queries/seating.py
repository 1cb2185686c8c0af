"""Changes to who sits in stored games. Only the `seats` table says who that is.

Follow each change with `identity_version.increase`, so that the rooms in memory reload their seats.
"""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, select

from sapper.core.room_log import Occupant
from sapper.store import tables
from sapper.store.queries.log import set_occupant

GONE = "gone"
"""Holds the seats of those who deleted their history. No cookie has this hash."""
NOBODY = Occupant(GONE)

Seating = dict[str, list[Occupant]]
"""The seats of some rooms, by the room's id."""


def of_rooms(connection: Connection, rooms: Collection[str]) -> Seating:
    return _read(connection, tables.seats.c.room.in_(rooms))


def of_player(connection: Connection, player: str) -> Seating:
    """Every room in which the player has a seat."""
    theirs = tables.seats.alias()
    rooms = select(theirs.c.room).where(theirs.c.player == player)
    return _read(connection, tables.seats.c.room.in_(rooms))


def hold_rooms(connection: Connection, rooms: Collection[str]) -> None:
    """Until the transaction ends, nobody moves in these rooms, or takes a seat there."""
    ids = tables.rooms.c.id
    connection.execute(select(ids).where(ids.in_(rooms)).with_for_update()).close()


def transfer_solo_games(connection: Connection, player: str, new_owner: str) -> None:
    """All the player's games with one seat, in one step, because there may be thousands."""
    seats, other = tables.seats, tables.seats.alias()
    shared = select(other).where(other.c.room == seats.c.room, other.c.seat != seats.c.seat)
    connection.execute(
        seats.update().where(seats.c.player == player, ~shared.exists()).values(player=new_owner)
    )


def leave_rooms(connection: Connection, player: str, rooms: Collection[str]) -> None:
    """A game with someone else stays theirs. Every other game is deleted."""
    own = []
    for room, occupants in of_rooms(connection, rooms).items():
        holders = [who.player for who in occupants]
        if set(holders) <= {None, player, GONE}:
            own.append(room)
        else:
            set_occupant(connection, room, holders.index(player), NOBODY)
    delete_rooms(connection, own)


def delete_rooms(connection: Connection, rooms: Collection[str]) -> None:
    """Deletes the rooms, with their children and every row that refers to one."""
    ids = tables.rooms.c.id
    rooms = [*rooms, *connection.scalars(select(ids).where(tables.rooms.c.parent.in_(rooms)))]
    referring = [
        key.parent
        for table in reversed(tables.metadata.sorted_tables)
        for key in table.foreign_keys
        if key.references(tables.rooms)
    ]
    for column in (*referring, tables.unscored.c.room, ids):
        connection.execute(column.table.delete().where(column.in_(rooms)))


def _read(connection: Connection, which: ColumnElement[bool]) -> Seating:
    seating: Seating = defaultdict(list)
    for row in connection.execute(select(tables.seats).where(which).order_by("room", "seat")):
        seating[row.room].append(Occupant(row.player, row.name, row.computer))
    return dict(seating)
