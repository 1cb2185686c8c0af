"""Keeps open sockets and the rooms in memory true to who is who in the database."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from sapper.players import accounts, sessions
from sapper.rooms.hub import Hub
from sapper.store.errors import StoreError
from sapper.store.queries import roster

POLL_SECONDS = 0.5

_logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Caller:
    """Who made a request, as of one version of the roster."""

    session: str | None = None
    account: accounts.Account | None = None
    version: int = 0


class Roster:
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
        version = self._noticed
        account = await self._hub.database.read(partial(accounts.of_session, session=session))
        return Caller(session, account, version)

    @contextmanager
    def watching(self, caller: Caller, room: str, hang_up: Callable[[], None]) -> Iterator[None]:
        """Calls `hang_up` when the caller's session ends, or the room's seats change."""
        self._lines[hang_up] = caller, room
        if caller.version != self._noticed:  # The change came while this line was being opened.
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
        version, account = await self._hub.database.read(
            lambda connection: (
                roster.version(connection),
                accounts.of_session(connection, session),
            )
        )
        if version != self._applied:
            await self.catch_up()
        return Caller(session, account, version)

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
