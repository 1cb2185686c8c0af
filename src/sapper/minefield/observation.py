"""What the computer player and the coach know of a game. It never includes the dice's secret."""

from dataclasses import dataclass

from sapper.minefield import events as ev
from sapper.minefield.position import Position, Side
from sapper.minefield.state import State

_KEY_EVENTS = (ev.Started, ev.Stirred)


@dataclass(frozen=True, slots=True)
class Observation:
    position: Position
    round: int
    turn: int
    """The number that a command must quote."""
    stirs_due: int
    winner: Side | None
    log: tuple[ev.Event, ...]
    """For the review. It is empty until there is a winner, so that no move pays to pickle it."""
    inherited: int = 0
    """How many events of the log come from the game that this one is played on from."""
    tutorial: bool = False


def observe(state: State) -> Observation:
    log = public_log(state) if state.winner else ()
    return Observation(
        state.position,
        state.round,
        state.rolls,
        state.stirs_due,
        state.winner,
        log,
        state.inherited,
        state.tutorial,
    )


def public_log(state: State) -> tuple[ev.Event, ...]:
    """The events without those that make up the dice's key: the secret and the stirs."""
    return tuple(event for event in state.history if not isinstance(event, _KEY_EVENTS))
