"""Recognises a file as a game that this server already has, by its layout and its time.

It needs no mark in the file, so it also holds for old exports, and for one that another program
has saved again.
"""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from sapper.core.codec import to_text
from sapper.minesweeper.web.uploads import Prepared
from sapper.store.tables import log, results

TOLERANCE_MS = 10
"""Some formats keep only hundredths of a second."""

_PATTERN_LENGTH = 40_000
"""SQLite refuses a pattern of over 50,000 characters."""

_ALIKE = select(results.c.room, results.c.player, results.c.digest).where(
    results.c.time_ms.between(bindparam("least_ms"), bindparam("most_ms")),
    # The 3BV of a race or a daily game leaves out the opening that it began with.
    (bindparam("bbbv") - results.c.measures["bbbv"].as_integer()).between(0, 1),
    # The layout is compared as the text that the log holds.
    select(log.c.seq)
    .where(log.c.room == results.c.room, log.c.events.contains(bindparam("mines")))
    .exists(),
)


class Original(NamedTuple):
    room: str
    player: str


def find(connection: Connection, read: Prepared, asker: str) -> Original | None:
    """Of several, the asker's own. An import is an original only to Sapper's export of it."""
    assert read.game is not None
    assert read.end is not None
    alike = {
        "least_ms": read.end.elapsed_ms - TOLERANCE_MS,
        "most_ms": read.end.elapsed_ms + TOLERANCE_MS,
        "bbbv": read.facts["bbbv"],
        "mines": to_text({"mines": sorted(read.layout.mines)})[1:-1][:_PATTERN_LENGTH],
    }
    exported = read.facts["program"].startswith("Sapper")
    found = [
        Original(room, player)
        for room, player, digest in connection.execute(_ALIKE, alike)
        if digest is None or (exported and digest != read.game.digest)
    ]
    return max(found, key=lambda it: it.player == asker, default=None)
