"""Asks each game whether dropped or pasted data is its own. It runs in a worker."""

from pkgutil import resolve_name

from sapper.catalog import GAMES
from sapper.core.codec import MalformedError
from sapper.core.listing import Destination


def recognise(data: bytes) -> Destination | None:
    """A certain answer comes first, then a game's refusal, and then a loose match."""
    found: list[Destination] = []
    refusal: MalformedError | None = None
    for listing in GAMES.values():
        try:
            if listing.recogniser and (destination := resolve_name(listing.recogniser)(data)):
                found.append(destination)
        except MalformedError as error:
            refusal = error
    best = max(found, key=lambda destination: destination.certain, default=None)
    if refusal and not (best and best.certain):
        raise refusal
    return best
