"""A finished game's log, as a page may see it. Everything passes through `view` and `show`."""

import gzip
import json
from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any, cast

from sapper.catalog import GAMES
from sapper.core.game import Json, Message, Seat
from sapper.core.room_log import Entry, Header
from sapper.rooms.match import events as match_events
from sapper.rooms.state import RoomState
from sapper.rooms.table_changes import table_changes

History = list[tuple[int, list[Any]]]
"""A game's own events, step by step, each step with its time. Step 0 starts the game."""

_dump = json.JSONEncoder(separators=(",", ":")).encode


def history(game: str, entries: Sequence[Entry]) -> History:
    """Leaves out what belongs to the match, such as a taken seat or the offer of a rematch."""
    codec, steps = GAMES[game].events, []
    for entry in entries:
        events = (match_events.from_stored(event, codec) for event in entry.events)
        if own := [event for event in events if not isinstance(event, match_events.Event)]:
            steps.append((entry.at_ms, own))
    return steps


def packed_replay(
    game: str, entries: Sequence[Entry], seat: Seat | None, facts: Message, *, changes: bool
) -> bytes:
    """The first view, what each step showed, and `facts`, as gzipped JSON. It runs in a worker.

    Each step is packed as it is made, since the tables of a long game come to hundreds of
    megabytes. With `changes`, an event has only what differs from the table before.
    """
    room = RoomState(GAMES[game], Header("", game, seats=()), entries[:1])
    rules, start = room.listing.rules, {"at_ms": entries[0].at_ms, "events": []}
    head = {**facts, "view": rules.view(room.game, seat), "steps": [start]}
    table: Json = {}
    with gzip.open(packed := BytesIO(), "wt", compresslevel=5, encoding="ascii") as text:
        text.write(_dump(head).removesuffix("]}"))  # Leaves the list of steps open.
        for step in room.fold(entries[1:]):
            if not step.played:
                continue
            events = []
            for state, event in step.played:
                if not (shown := cast(Json, rules.show(state, event, seat))):
                    continue
                if changes and "table" in shown:
                    before, table = table, shown.pop("table")
                    shown["changes"] = table_changes(before, table)
                events.append(_unmasked(shown))
            text.write("," + _dump({"at_ms": step.entry.at_ms, "events": events}))
        text.write("]}")
    return packed.getvalue()


def _unmasked(event: Json) -> Json:
    """Drops the `runs` that only hide the board for a pause, or bring it back.

    They are as large as the board, and a finished game has nothing to hide.
    """
    return {**event, "runs": ()} if event.get("masking") else event


def study(game: str, entries: Sequence[Entry], work: Callable[[History], Any]) -> Any:
    """Decodes the log and passes it to `work`, so that a worker process does both."""
    return work(history(game, entries))
