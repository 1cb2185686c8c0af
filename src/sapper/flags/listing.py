"""What Flags offers to the shared layers."""

from functools import partial

from sapper.core.codec import Codec
from sapper.core.game import Json
from sapper.core.listing import Listing
from sapper.flags import duel
from sapper.flags.bot.player import LEVELS, choose_move, warm_up
from sapper.flags.events import Command, Event, Options
from sapper.flags.game import Flags


def computer(seen: Json, level: str) -> Command:
    player = partial(choose_move, level=level)
    return duel.ask(player, seen["rows"], seen["mines"], seen["mover"], seen["bombs"])


def summary(seen: Json) -> str:
    blue, amber = seen["scores"]
    return f"Blue {blue}, amber {amber}"


LISTING = Listing(
    name="flags",
    title="Flags",
    rules=Flags(),
    options=Options,
    commands=Codec(Command),
    events=Codec(Event),
    summary=summary,
    seats=2,
    computer=computer,
    levels=LEVELS,
    warm_up=warm_up,
    arena="sapper.flags.arena:prepare",
    card_styles=("board/squares.css", "flags/pieces.css"),
)
