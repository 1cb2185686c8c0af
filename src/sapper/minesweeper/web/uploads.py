"""Reads an uploaded Minesweeper file, in a worker that need not load the routes."""

from sapper.core.room_log import Entry
from sapper.minesweeper.formats.replay import facts, read_file
from sapper.minesweeper.messages import FileFacts
from sapper.rooms.imports import Import
from sapper.rooms.match.events import to_stored
from sapper.solver.layout import Layout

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
