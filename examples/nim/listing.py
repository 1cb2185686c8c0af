"""What Nim offers to the shared layers."""

from sapper.core.codec import Codec
from sapper.core.listing import Listing

from .events import Command, Event, Options, Take
from .game import MOST, Nim, State


def computer(seen: State, level: str) -> Command:
    """Leaves a multiple of four stones if it can, since the other side then cannot win."""
    return Take(seen.stones % (MOST + 1) or 1)


LISTING = Listing(
    name="nim",
    title="Nim",
    rules=Nim(),
    options=Options,
    commands=Codec(Command),
    events=Codec(Event),
    summary=lambda seen: f"Stones left: {seen.stones}",
    seats=2,
    computer=computer,
    levels=("normal",),
)
