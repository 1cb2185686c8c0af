"""One ticker for each race in use in this process. It pushes each change to the race's sockets."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial

from starlette.requests import HTTPConnection

from sapper.core.codec import to_text
from sapper.core.game import Json
from sapper.core.i18n import ENGLISH, LANGUAGE, Language, use_language
from sapper.minesweeper.web.race import store
from sapper.minesweeper.web.race.live import LiveRace
from sapper.rooms.clock import now_ms
from sapper.server.context import hub_of, player_of
from sapper.store.errors import NoSuchRoomError, StoreError

TICK_SECONDS = 0.2

_logger = logging.getLogger(__name__)


@dataclass(eq=False, slots=True)
class Watcher:
    player: str | None
    send: Callable[[str], None]
    disconnect: Callable[[], None]
    language: Language = field(default_factory=LANGUAGE.get)
    sent: tuple[str, Json] | None = None


class Ticker:
    """It runs while the race has a visitor or an open round."""

    def __init__(self, race: LiveRace, on_stop: Callable[[], object]) -> None:
        self.race = race
        self.watchers: set[Watcher] = set()
        self.visits = 0
        self._task = asyncio.create_task(self._run(on_stop))

    def push(self, watchers: set[Watcher]) -> None:
        """The part that all share is serialised once a language, and each one's own spliced in."""
        texts = {}
        for language in {watcher.language for watcher in watchers}:
            with use_language(language):
                texts[language] = to_text(self.race.shared_view())
        for watcher in watchers:
            shared, personal = texts[watcher.language], self.race.personal_view(watcher.player)
            if watcher.sent != (shared, personal):
                watcher.sent = shared, personal
                watcher.send(f"{shared[:-1]},{to_text({**personal, 'now_ms': now_ms()})[1:]}")

    async def _run(self, on_stop: Callable[[], object]) -> None:
        LANGUAGE.set(ENGLISH)  # The task has a copy of its first visitor's, and writes to the log.
        try:
            while self.visits or self.race.stored.state.open_round:
                await asyncio.sleep(TICK_SECONDS)
                await self._tick()
        except NoSuchRoomError:
            pass  # It has been deleted, as its pages learn when they connect again.
        finally:
            on_stop()
            for watcher in self.watchers:
                watcher.disconnect()
            await self.race.close()

    async def _tick(self) -> None:
        try:
            await self.race.refresh()
            if self.watchers:
                self.push(self.watchers)
                await self.race.note_visitors({it.player for it in self.watchers})
        except StoreError as error:
            _logger.error("A race is not up to date: %s", error)
            await asyncio.sleep(1)


@asynccontextmanager
async def visit(connection: HTTPConnection, race_id: str) -> AsyncIterator[Ticker]:
    """The race's ticker, with the race brought up to date."""
    hub, tickers = hub_of(connection), _tickers_of(connection)
    if race_id not in tickers:
        stored = await hub.database.read(partial(store.load, race_id=race_id))
        if race_id not in tickers:  # Another visitor may have started one meanwhile.
            tickers[race_id] = Ticker(LiveRace(hub, stored), partial(tickers.pop, race_id))
    ticker = tickers[race_id]
    ticker.visits += 1
    try:
        await ticker.race.note_visitors({player_of(connection)})
        await ticker.race.refresh()
        yield ticker
    finally:
        ticker.visits -= 1


def _tickers_of(connection: HTTPConnection) -> dict[str, Ticker]:
    state = connection.app.state
    if not hasattr(state, "race_tickers"):
        state.race_tickers = {}
    tickers: dict[str, Ticker] = state.race_tickers
    return tickers
