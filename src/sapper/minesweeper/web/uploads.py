"""Reads an uploaded Minesweeper file, in a worker that need not load the routes."""

from dataclasses import replace
from typing import cast

from sqlalchemy import Connection

from sapper.core.room_log import Entry
from sapper.minesweeper import events as ev
from sapper.minesweeper.contest import board_key
from sapper.minesweeper.formats.replay import facts, read_file
from sapper.minesweeper.messages import FileFacts
from sapper.minesweeper.state import State, apply
from sapper.rooms.imports import Import
from sapper.rooms.match.events import to_stored
from sapper.solver.layout import Layout
from sapper.store.queries import shared_boards

GAME = "minesweeper"


def prepare(data: bytes, now_ms: int) -> tuple[FileFacts, Import | Layout]:
    """A file's facts, and its game dated to end now."""
    content = read_file(data)
    if isinstance(content, Layout):
        return facts(content), content
    content = content.ending_at(now_ms)
    entries = [
        Entry(seq, at_ms, [to_stored(event) for event in events], seat=0 if seq else None)
        for seq, (at_ms, events) in enumerate(content.steps)
    ]
    return facts(content), Import(GAME, content.origin.digest, entries, content.path, content.end)


def store(connection: Connection, game: Import, player: str) -> tuple[str, bool]:
    """As `Import.store`. A game on a layout that a race or a day has used counts for nothing."""
    end = cast("State", game.end)
    key = board_key(end)
    if key and shared_boards.secret_until_ms(connection, key) is not None:
        shared, (first, *rest) = ev.Unranked("shared"), game.entries
        first = replace(first, events=[*first.events, to_stored(shared)])
        game = replace(game, entries=[first, *rest], end=apply(end, shared))
    return game.store(connection, player)
