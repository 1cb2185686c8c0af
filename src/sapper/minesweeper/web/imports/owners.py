"""Whose games a player's files are, by the name that each file gives."""

import asyncio
import hashlib
import json
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, literal, select

from sapper.accounts import sessions
from sapper.minesweeper.messages import NameInFiles
from sapper.minesweeper.web.uploads import GAME
from sapper.records import progress
from sapper.rooms.clock import now_ms
from sapper.rooms.watched import BATCH_ROOMS
from sapper.store import locks
from sapper.store.database import Database
from sapper.store.tables import log, results, seats, watched

OWN_NAME = "own-name:"
"""In `progress`, the prefix of the names that a player has said are theirs."""


class StoredFile(NamedTuple):
    room: str
    name: str
    claimed: bool


def own_names(connection: Connection, player: str) -> set[str]:
    return set(progress.read_all(connection, player, GAME, OWN_NAME).values())


def remember(connection: Connection, player: str, name: str) -> None:
    sessions.require_reachable(connection, player)
    locks.player(connection, player)
    progress.write(connection, player, GAME, _key(name), name, now_ms())


def forget(connection: Connection, player: str, name: str | None) -> None:
    """None forgets every name."""
    locks.all_players_shared(connection)
    locks.player(connection, player)
    for each in own_names(connection, player) if name is None else [name]:
        progress.write(connection, player, GAME, _key(each), None, now_ms())


def stored_files(connection: Connection, player: str) -> list[StoredFile]:
    """The player's imports, and the watched files that they could claim."""
    claimed = select(results.c.room, literal(True).label("claimed")).where(
        results.c.player == player, results.c.game == GAME, results.c.digest.is_not(None)
    )
    unclaimed = (
        select(watched.c.room, literal(False))
        .join_from(watched, seats, watched.c.room == seats.c.room)
        .where(seats.c.player == player, watched.c.result.is_not(None))
    )
    files = claimed.union_all(unclaimed).subquery()
    start = select(log.c.events).where(log.c.room == files.c.room, log.c.seq == 0)
    return [
        StoredFile(room, _name_in(events), bool(is_claimed))
        for room, is_claimed, events in connection.execute(select(files, start.scalar_subquery()))
    ]


def names(connection: Connection, player: str) -> list[NameInFiles]:
    """The name with the most games comes first."""
    files, own = stored_files(connection, player), own_names(connection, player)
    total = Counter(file.name for file in files)
    claimed = Counter(file.name for file in files if file.claimed)
    return [
        {
            "name": name,
            "claimed": claimed[name],
            "watched": total[name] - claimed[name],
            "remembered": name in own,
        }
        for name in sorted({*total, *own}, key=lambda name: (-total[name], name))
    ]


async def change_in_batches(
    database: Database, change: Callable[..., int], player: str, rooms: Sequence[str]
) -> int:
    """Applies `watched.claim` or `watched.disown`, and leaves others the writer half the time."""
    changed = 0
    for start in range(0, len(rooms), BATCH_ROOMS):
        began, batch = time.monotonic(), rooms[start : start + BATCH_ROOMS]
        changed += await database.write(partial(change, player=player, rooms=batch))
        await asyncio.sleep(time.monotonic() - began)
    return changed


def _name_in(events: str | None) -> str:
    stored = json.loads(events or "[]")
    return next((str(event["name"]) for event in stored if event["kind"] == "imported"), "")


def _key(name: str) -> str:
    return OWN_NAME + hashlib.sha256(name.encode()).hexdigest()[:32]
