"""Where the pointer went during a room's game, kept beside its log."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from sapper.store import locks, path_codec, tables

Sample = path_codec.Sample
"""Its time is that of the log's `at_ms`."""


class Batch(NamedTuple):
    """Samples as they are stored. Places are kept to a hundredth of a square or better."""

    start_ms: int
    length: int
    samples: str


def pack(samples: Sequence[Sample]) -> Batch | None:
    """None if there are none. A long path is best packed in a worker, and then given to `add`."""
    if not samples:
        return None
    start_ms = samples[0][0]
    packed = path_codec.pack([(ms - start_ms, x, y) for ms, x, y in samples])
    return Batch(start_ms, len(samples), packed)


def append(connection: Connection, room: str, samples: Sequence[Sample]) -> None:
    if batch := pack(samples):
        add(connection, room, batch)


def add(connection: Connection, room: str, batch: Batch) -> None:
    locks.hold(connection, f"path {room}")
    paths = tables.paths
    following = select(func.coalesce(func.max(paths.c.batch) + 1, 0)).where(paths.c.room == room)
    row = {"room": room, "batch": connection.scalar(following), **batch._asdict()}
    connection.execute(paths.insert(), row)


def offer(connection: Connection, room: str, samples: Sequence[Sample], most: int) -> bool:
    """Adds a batch unless the path would then have over `most` samples, and says if it did."""
    locks.hold(connection, f"path {room}")
    fits = length(connection, room) + len(samples) <= most
    if fits:
        append(connection, room, samples)
    return fits


def length(connection: Connection, room: str) -> int:
    """How many samples the room has."""
    paths = tables.paths
    return connection.scalar(select(func.sum(paths.c.length)).where(paths.c.room == room)) or 0


def read(connection: Connection, room: str) -> list[Sample]:
    """The whole path, in order of time."""
    paths = tables.paths
    batches = connection.execute(select(paths).where(paths.c.room == room).order_by(paths.c.batch))
    samples = [
        (row.start_ms + ms, x, y) for row in batches for ms, x, y in path_codec.unpack(row.samples)
    ]
    return sorted(samples, key=lambda sample: sample[0])
