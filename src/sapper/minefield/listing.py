"""What Minefield offers to the shared layers."""

from sapper.core.codec import Codec
from sapper.core.i18n import msgid, tr
from sapper.core.listing import Listing, Practice
from sapper.minefield import coach
from sapper.minefield.bot.player import LEVELS, choose_move
from sapper.minefield.events import Command, EndTurn, Event, Options, Step, Stir
from sapper.minefield.game import Minefield
from sapper.minefield.observation import Observation
from sapper.minefield.play_on import play_on
from sapper.minefield.position import SHORT_GOAL
from sapper.minefield.state import State


def computer(observation: Observation, level: str) -> Command:
    if observation.stirs_due:
        return Stir("0" * 32)  # The server's own player has nothing to add to the server's seed.
    move = choose_move(observation.position, level)
    return EndTurn() if move is None else Step(*move)


def summary(observation: Observation) -> str:
    if observation.position.goal == SHORT_GOAL:
        return tr("Short game, round {round}", round=observation.round)
    return tr("Standard game, round {round}", round=observation.round)


def practice(state: State) -> Practice | None:
    if state.tutorial:
        return "tutorial"
    return "played_on" if state.inherited else None


LISTING = Listing(
    name="minefield",
    title=msgid("Minefield"),
    rules=Minefield(),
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
    automatic_events=("stirred",),
    cli="sapper.minefield.cli:COMMANDS",
    arena="sapper.minefield.arena:prepare",
    arena_help=f"Two of {', '.join(LEVELS)}, forward and sidestep. SIZE is standard or short.",
    card_styles=("minefield/pieces.css",),
)
