"""Updates open sockets and the rooms in memory when a session ends or a seat changes hands."""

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
from sapper.store.queries import identity_version

POLL_SECONDS = 0.5

_NO_SESSION = sessions.Session(None)
_logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Caller:
    """Who made a request, as of one version of the sessions and seats."""

    session: str | None = None
    account: accounts.Account | None = None
    version: int = 0
    stored: sessions.Session = _NO_SESSION


class SessionWatcher:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._sockets: dict[Callable[[], None], tuple[Caller, str]] = {}
        self._noticed = self._applied = 0
        self._lock = asyncio.Lock()

    async def identify(self, session: str | None) -> Caller:
        if session is None:
            return Caller(version=self._noticed)
        if self._hub.database.shared:
            return await self._identify_on_shared_database(session)
        return await self._hub.database.read(partial(_read, session=session, version=self._noticed))

    def is_current(self, caller: Caller) -> bool:
        """False if some session or seat has changed since the caller was identified."""
        return caller.version == self._noticed

    @contextmanager
    def watching(self, caller: Caller, room: str, disconnect: Callable[[], None]) -> Iterator[None]:
        """Calls `disconnect` when the caller's session ends, or the room's seats change."""
        self._sockets[disconnect] = caller, room
        if not self.is_current(caller):  # The change came while this socket was being opened.
            disconnect()
        try:
            yield
        finally:
            del self._sockets[disconnect]

    def move(self, disconnect: Callable[[], None], room: str) -> None:
        """A watched socket has gone on to another room."""
        self._sockets[disconnect] = self._sockets[disconnect][0], room

    async def catch_up(self) -> None:
        async with self._lock:
            self._noticed = await self._hub.database.read(identity_version.read)
            if self._noticed != self._applied:
                await self._disconnect_ended_sessions()
                self._disconnect_rooms(await self._hub.reload_seats())
                self._applied = self._noticed

    async def follow(self) -> None:
        """Notices what other processes change, such as `sapper players`."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                await self.catch_up()
            except StoreError as error:
                _logger.error("%s", error)

    async def _identify_on_shared_database(self, session: str) -> Caller:
        """The request before this one may have signed in through another process."""
        caller = await self._hub.database.read(
            lambda connection: _read(connection, session, identity_version.read(connection))
        )
        if caller.version != self._applied:
            await self.catch_up()
        return caller

    async def _disconnect_ended_sessions(self) -> None:
        sockets = list(self._sockets.items())
        ids = {caller.session for _, (caller, _) in sockets if caller.session}
        players = await self._hub.database.read(partial(sessions.players_of, ids=ids))
        for disconnect, (caller, _) in sockets:
            if caller.session and caller.account and players[caller.session] != caller.account.id:
                disconnect()

    def _disconnect_rooms(self, changed: set[str]) -> None:
        for disconnect, (_, room) in self._sockets.items():
            if room in changed:
                disconnect()


def _read(connection: Connection, session: str, version: int) -> Caller:
    stored = sessions.read(connection, session)
    account = accounts.of_player(connection, stored.player) if stored.player else None
    return Caller(session, account, version, stored)
