"""How the players' clocks are set after a move, an outage or the end of the game."""

from dataclasses import replace

from sapper.core.game import Seat, Turn
from sapper.rooms.match.events import Clock
from sapper.rooms.match.state import SEATS, Match


def after_move(match: Match, turn: Turn, following: Seat | None, at_ms: int) -> Clock:
    """`following` is the seat to act next, or None at the end."""
    assert match.clock is not None
    mover, left = turn.seat, _left_at(match.clock, at_ms)
    if match.clock.running == mover and following not in (None, mover):
        left[mover] += match.terms.increment_seconds * 1000
    moved = match.clock.moved if turn.automatic else tuple(sorted({*match.clock.moved, mover}))
    since_ms = max(at_ms, match.clock.since_ms)
    return Clock(tuple(left), following if moved == SEATS else None, since_ms, moved)


def after_outage(match: Match, from_ms: int, until_ms: int) -> Clock:
    """Gives the outage back to the running clock, or else to the wait for a first move."""
    assert match.clock is not None
    if match.clock.running is None:
        return replace(match.clock, since_ms=match.idle_since_ms + until_ms - from_ms)
    return replace(match.clock, left_ms=tuple(_left_at(match.clock, from_ms)), since_ms=until_ms)


def stopped(clock: Clock, at_ms: int) -> Clock:
    return replace(clock, left_ms=tuple(_left_at(clock, at_ms)), running=None, since_ms=at_ms)


def _left_at(clock: Clock, at_ms: int) -> list[int]:
    left = list(clock.left_ms)
    if clock.running is not None:
        left[clock.running] = max(0, left[clock.running] - max(0, at_ms - clock.since_ms))
    return left
