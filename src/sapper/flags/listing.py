"""What Flags offers to the shared layers."""

from sapper.core.codec import Codec
from sapper.core.grid import tally
from sapper.core.i18n import msgid, tr
from sapper.core.listing import Listing, Practice
from sapper.flags import coach
from sapper.flags.bot.player import LEVELS, choose_move
from sapper.flags.events import CLAIMS, Command, Event, Options, command_for
from sapper.flags.game import Flags
from sapper.flags.observation import Observation
from sapper.flags.play_on import play_on
from sapper.flags.state import State


def computer(observation: Observation, level: str) -> Command:
    return command_for(choose_move(*observation.player_arguments, level=level))


def summary(observation: Observation) -> str:
    blue, amber = (tally(observation.rows, claim) for claim in CLAIMS)
    return tr("Blue {blue}, amber {amber}", blue=blue, amber=amber)


def practice(state: State) -> Practice | None:
    return None if state.inherited is None else "played_on"


LISTING = Listing(
    name="flags",
    title=msgid("Flags"),
    rules=Flags(),
    options=Options,
    commands=Codec(Command),
    events=Codec(Event),
    summary=summary,
    seats=2,
    computer=computer,
    levels=LEVELS,
    warm_up=coach.warm_up,
    advice=coach.ADVICE,
    play_on=play_on,
    practice=practice,
    routes="sapper.flags.web.routes:router",
    arena="sapper.flags.arena:prepare",
    arena_help=f"Two of {', '.join(LEVELS)}, greedy and careful.",
    card_styles=("board/squares.css", "flags/pieces.css"),
)
