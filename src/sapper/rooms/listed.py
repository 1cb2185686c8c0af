"""Keeps an invitation in the lobby's list for as long as its maker is waiting at it.

An entry expires unless the maker's socket renews it. So none is left behind by a closed page or a
killed server, and every process can read the list from the database alone.
"""

import asyncio
from contextlib import suppress
from functools import partial

from sapper.rooms.clock import now_ms
from sapper.rooms.room import Room
from sapper.store.database import Database
from sapper.store.errors import StoreError
from sapper.store.queries import invitations

EXPIRY_MS = 45_000
RENEW_SECONDS: float = 15
MAX_AGE_MS = 3_600_000
"""After this long, a page that is still open has probably been forgotten."""


async def add(database: Database, room: Room) -> None:
    until_ms = now_ms() + EXPIRY_MS
    await database.write(partial(invitations.add, room=room.header.id, until_ms=until_ms))


async def keep_listed(database: Database, room: Room, player: str | None) -> None:
    """Runs beside a visitor's socket. It returns at once unless they made a listed invitation."""
    renew = partial(invitations.renew, room=room.header.id)
    while room.match.open_seat is not None and room.result is None and room.seats_of(player):
        now = now_ms()
        with suppress(StoreError):  # The next round tries again.
            change = partial(renew, until_ms=now + EXPIRY_MS, made_after_ms=now - MAX_AGE_MS)
            if not await database.write(change):
                return
        await asyncio.sleep(RENEW_SECONDS)
