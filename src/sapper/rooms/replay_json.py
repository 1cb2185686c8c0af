"""A replay's whole answer as bytes. A worker writes it, since a long one would stall the server."""

from collections.abc import Sequence

from sapper.codec import to_text
from sapper.game import Json, Seat
from sapper.rooms import replay
from sapper.store.queries.log import Entry


def encode(game: str, entries: Sequence[Entry], seat: Seat | None, extras: Json) -> bytes:
    return to_text(replay.reel(game, entries, seat) | extras).encode()
