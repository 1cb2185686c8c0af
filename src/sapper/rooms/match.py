"""The rules around a game, free of I/O: its seats, clocks, resignations and rematches."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import assert_never

from sapper.core.game import IllegalMoveError, Json, Result, Seat, Turn
from sapper.rooms import match_events as ev
from sapper.store.queries.log import Occupant

SEATS = (0, 1)
CALLED_OFF = ev.Ended(None, "cancelled")


@dataclass(frozen=True)
class Match:
    seats: tuple[Occupant, ...]
    terms: ev.Terms = field(default_factory=ev.Terms)
    code: str | None = None
    earlier_score: tuple[int, ...] = (0, 0)
    clock: ev.Clock | None = None
    ending: Result | None = None
    offer: Seat | None = None
    declined_by: Seat | None = None
    rematch: str | None = None
    moved: frozenset[Seat] = frozenset()
    """The seats of friends that have made a move."""
    idle_since_ms: int = 0
    """The time of the latest log entry, kept only until both friends have moved."""

    @cached_property
    def open_seat(self) -> Seat | None:
        return next((seat for seat, who in enumerate(self.seats) if who == Occupant()), None)

    @cached_property
    def friends(self) -> bool:
        """Whether two different people hold the seats, or will."""
        return len({who.player for who in self.seats if not who.computer}) > 1

    @property
    def deadline_ms(self) -> int | None:
        """When the running clock's flag falls."""
        if self.clock is None or self.clock.running is None:
            return None
        return self.clock.since_ms + self.clock.left_ms[self.clock.running]

    @property
    def can_call_off(self) -> bool:
        """Whether two friends are seated, and one of them has yet to move."""
        return self.friends and self.open_seat is None and len(self.moved) < len(SEATS)

    def call_off_at_ms(self, result: Result | None) -> int | None:
        """When a timed game is called off. Its clocks wait for both, so they cannot end it."""
        if result or self.clock is None or not self.can_call_off:
            return None
        return self.idle_since_ms + self.terms.claim_seconds * 1000

    def seats_of(self, player: str | None) -> list[Seat]:
        return [seat for seat, who in enumerate(self.seats) if player and who.player == player]

    def score(self, result: Result | None) -> tuple[int, ...]:
        winner = result.winner if result else None
        return tuple(won + (seat == winner) for seat, won in enumerate(self.earlier_score))


def apply(match: Match, event: ev.Event) -> Match:
    match event:
        case ev.Arranged(seconds, increment, claim, code, score):
            clock = ev.Clock((seconds * 1000,) * len(SEATS)) if seconds else None
            terms = ev.Terms(seconds, increment, claim)
            return replace(match, terms=terms, code=code, earlier_score=score, clock=clock)
        case ev.Joined(seat, player, name):
            seats = (*match.seats[:seat], Occupant(player, name), *match.seats[seat + 1 :])
            return replace(match, seats=seats)
        case ev.Clock():
            return replace(match, clock=event)
        case ev.Ended(winner, reason):
            return replace(match, ending=Result(winner, reason))
        case ev.RematchOffered(seat):
            return replace(match, offer=seat, declined_by=None)
        case ev.RematchDropped(declined_by):
            return replace(match, offer=None, declined_by=declined_by)
        case ev.RematchAgreed(room):
            return replace(match, offer=None, rematch=room)
        case _:
            assert_never(event)


def note_entry(match: Match, mover: Seat | None, at_ms: int) -> Match:
    """Tracks the start of a game between friends. `mover` is None if the entry was no move."""
    if not match.can_call_off:
        return match
    moved = match.moved if mover is None else match.moved | {mover}
    return replace(match, moved=moved, idle_since_ms=at_ms)


def join(match: Match, result: Result | None, player: str, name: str | None) -> ev.Joined:
    if match.open_seat is None:
        raise IllegalMoveError("Both seats are taken, but you can watch.")
    if result:
        raise IllegalMoveError("This invitation was cancelled.")
    if match.seats_of(player):
        raise IllegalMoveError("This is your own invitation. Your friend must accept it.")
    return ev.Joined(match.open_seat, player, name)


def resign(match: Match, seat: Seat) -> ev.Ended:
    if match.open_seat is not None:
        return CALLED_OFF
    return ev.Ended(1 - seat, "resigned")


def claim(match: Match, seat: Seat, claim_at_ms: int | None, at_ms: int) -> ev.Ended:
    if claim_at_ms is None or at_ms < claim_at_ms:
        raise IllegalMoveError(
            "A win can be claimed only from a friend who has been gone for "
            f"{match.terms.claim_seconds} seconds."
        )
    # Ruling: nobody loses by absence a game that never began.
    return CALLED_OFF if match.can_call_off else ev.Ended(seat, "absence")


def offer_rematch(match: Match, result: Result | None, seat: Seat, room: str) -> ev.Event:
    """`room` is the id that the next game gets, if this starts it."""
    if result is None:
        raise IllegalMoveError("This game must end before a rematch.")
    if match.open_seat is not None:
        raise IllegalMoveError("Nobody accepted this game, so there is nobody to play again.")
    if match.rematch:
        raise IllegalMoveError("The rematch has already begun.")
    if match.friends and match.offer != 1 - seat:
        return ev.RematchOffered(seat)
    return ev.RematchAgreed(room)


def decline_rematch(match: Match, seat: Seat) -> ev.RematchDropped:
    if match.offer is None:
        raise IllegalMoveError("No rematch is on offer.")
    return ev.RematchDropped(None if seat == match.offer else seat)


def clock_after_move(match: Match, turn: Turn, following: Seat | None, at_ms: int) -> ev.Clock:
    """`following` is the seat to act next, or None at the end."""
    assert match.clock is not None
    mover, left = turn.seat, _left_at(match.clock, at_ms)
    if match.clock.running == mover and following not in (None, mover):
        left[mover] += match.terms.increment_seconds * 1000
    moved = match.clock.moved if turn.automatic else tuple(sorted({*match.clock.moved, mover}))
    since_ms = max(at_ms, match.clock.since_ms)
    return ev.Clock(tuple(left), following if moved == SEATS else None, since_ms, moved)


def clock_stopped(clock: ev.Clock, at_ms: int) -> ev.Clock:
    return replace(clock, left_ms=tuple(_left_at(clock, at_ms)), running=None, since_ms=at_ms)


def clock_after_outage(clock: ev.Clock, from_ms: int, until_ms: int) -> ev.Clock:
    return replace(clock, left_ms=tuple(_left_at(clock, from_ms)), since_ms=until_ms)


def view(match: Match, result: Result | None, turn: Seat | None, present: Sequence[bool]) -> Json:
    clock, terms = match.clock, match.terms
    return {
        "friends": match.friends,
        "open_seat": match.open_seat,
        "turn": turn,
        "present": present,
        "claim_seconds": terms.claim_seconds,
        "clock": clock
        and {
            "seconds": terms.clock_seconds,
            "increment_seconds": terms.increment_seconds,
            "left_ms": clock.left_ms,
            "running": clock.running,
            "since_ms": clock.since_ms,
        },
        "result": result and asdict(result),
        "score": match.score(result),
        "can_call_off": match.can_call_off and result is None,
        "call_off_at_ms": match.call_off_at_ms(result),
        "rematch_offer": match.offer,
        "rematch_declined": match.declined_by,
    }


def _left_at(clock: ev.Clock, at_ms: int) -> list[int]:
    left = list(clock.left_ms)
    if clock.running is not None:
        left[clock.running] = max(0, left[clock.running] - max(0, at_ms - clock.since_ms))
    return left
