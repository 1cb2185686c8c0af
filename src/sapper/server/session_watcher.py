"""Keeps open sockets and the rooms in memory true to who is who in the database."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from sapper.accounts import accounts, sessions
from sapper.rooms.hub import Hub
from sapper.store.errors import StoreError
from sapper.store.queries import roster

POLL_SECONDS = 0.5

_NO_SESSION = sessions.Session(None)
_logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Caller:
    """Who made a request, as of one version of the roster."""

    session: str | None = None
    account: accounts.Account | None = None
    version: int = 0
    stored: sessions.Session = _NO_SESSION


class SessionWatcher:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._lines: dict[Callable[[], None], tuple[Caller, str]] = {}
        self._noticed = self._applied = 0
        self._lock = asyncio.Lock()

    async def identify(self, session: str | None) -> Caller:
        if session is None:
            return Caller(version=self._noticed)
        if self._hub.database.shared:
            return await self._identify_afresh(session)
        return await self._hub.database.read(partial(_read, session=session, version=self._noticed))

    def is_current(self, caller: Caller) -> bool:
        """False if some session or seat has changed since the caller was identified."""
        return caller.version == self._noticed

    @contextmanager
    def watching(self, caller: Caller, room: str, hang_up: Callable[[], None]) -> Iterator[None]:
        """Calls `hang_up` when the caller's session ends, or the room's seats change."""
        self._lines[hang_up] = caller, room
        if not self.is_current(caller):  # The change came while this line was being opened.
            hang_up()
        try:
            yield
        finally:
            del self._lines[hang_up]

    async def catch_up(self) -> None:
        async with self._lock:
            self._noticed = await self._hub.database.read(roster.version)
            if self._noticed != self._applied:
                await self._hang_up_ended_sessions()
                self._hang_up_rooms(await self._hub.reseat())
                self._applied = self._noticed

    async def follow(self) -> None:
        """Notices what other processes change, such as `sapper players`."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                await self.catch_up()
            except StoreError as error:
                _logger.error("%s", error)

    async def _identify_afresh(self, session: str) -> Caller:
        """The request before this one may have signed in through another process."""
        caller = await self._hub.database.read(
            lambda connection: _read(connection, session, roster.version(connection))
        )
        if caller.version != self._applied:
            await self.catch_up()
        return caller

    async def _hang_up_ended_sessions(self) -> None:
        lines = list(self._lines.items())
        ids = {caller.session for _, (caller, _) in lines if caller.session}
        players = await self._hub.database.read(partial(sessions.players_of, ids=ids))
        for hang_up, (caller, _) in lines:
            if caller.session and caller.account and players[caller.session] != caller.account.id:
                hang_up()

    def _hang_up_rooms(self, changed: set[str]) -> None:
        for hang_up, (_, room) in self._lines.items():
            if room in changed:
                hang_up()


def _read(connection: Connection, session: str, version: int) -> Caller:
    stored = sessions.read(connection, session)
    account = accounts.of_player(connection, stored.player) if stored.player else None
    return Caller(session, account, version, stored)
