"""Which processes are alive on PostgreSQL, and which seats are connected to them."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import ARRAY, Connection, String, any_, func, literal, select
from sqlalchemy.dialects.postgresql import insert

from sapper.core.game import Seat
from sapper.core.room_log import PresenceSnapshot
from sapper.store.tables import presence, rooms, servers

OUTAGE_MS = 3000
"""If no process has stored a heartbeat for this long, the service was down."""
LEASE_MS = 5000
"""A process that is silent for this long, while the service is up, has died."""


def heartbeat(connection: Connection, server: str, now_ms: int) -> None:
    """Notes that this process is alive, and marks the players of dead processes as gone."""
    since_ms = _served_since_ms(connection, now_ms)
    times = {"seen_ms": now_ms, "since_ms": since_ms}
    mine = insert(servers).values(id=server, **times)
    connection.execute(mine.on_conflict_do_update(index_elements=["id"], set_=times))
    if now_ms - since_ms > LEASE_MS:  # After an outage, live processes need time to report again.
        connection.execute(servers.delete().where(servers.c.seen_ms < now_ms - LEASE_MS))
        stranded = presence.c.left_ms.is_(None), presence.c.server.not_in(select(servers.c.id))
        connection.execute(presence.update().where(*stranded).values(left_ms=now_ms))


def mark(connection: Connection, room: str, seat: Seat, server: str, left_ms: int | None) -> None:
    """Notes that a seat has left a process, or with None that it is connected to it."""
    values = literal(seat), literal(server), literal(left_ms, presence.c.left_ms.type)
    # The lock waits for a deletion that is under way, which would else break the foreign key.
    this_room = select(rooms.c.id, *values).where(rooms.c.id == room)
    unless_deleted = this_room.with_for_update(read=True, key_share=True)
    row = insert(presence).from_select(list(presence.c), unless_deleted)
    connection.execute(
        row.on_conflict_do_update(constraint=presence.primary_key, set_={"left_ms": left_ms})
    )


def snapshots(
    connection: Connection, room_ids: Collection[str], server: str, now_ms: int
) -> dict[str, PresenceSnapshot]:
    since_ms, found = _served_since_ms(connection, now_ms), defaultdict(list)
    these = presence.c.room == any_(literal(list(room_ids), ARRAY(String)))
    for row in connection.execute(select(presence).where(these).order_by(presence.c.left_ms)):
        found[row.room].append(row)
    return {
        room: PresenceSnapshot(
            frozenset(it.seat for it in found[room] if it.left_ms is None and it.server == server),
            frozenset(it.seat for it in found[room] if it.left_ms is None and it.server != server),
            {it.seat: it.left_ms for it in found[room] if it.left_ms is not None},
            since_ms,
        )
        for room in room_ids
    }


def _served_since_ms(connection: Connection, now_ms: int) -> int:
    query = select(func.max(servers.c.since_ms)).where(servers.c.seen_ms >= now_ms - OUTAGE_MS)
    return connection.scalar(query) or now_ms
