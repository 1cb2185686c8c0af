"""The state of a match, and how each event changes it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self, assert_never

from sapper.core.game import Result, Seat
from sapper.core.room_log import Occupant
from sapper.rooms.match import events as ev

SEATS = (0, 1)


@dataclass(frozen=True)
class Match:
    seats: tuple[Occupant, ...]
    terms: ev.MatchTerms = field(default_factory=ev.MatchTerms)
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
    """When the wait for a first move began, moved on by the length of any outage since."""

    @cached_property
    def open_seat(self) -> Seat | None:
        return next((seat for seat, who in enumerate(self.seats) if who == Occupant()), None)

    @cached_property
    def friends(self) -> bool:
        """Whether two different people hold the seats, or will."""
        return len({who.player for who in self.seats if not who.computer}) > 1

    @property
    def deadline_ms(self) -> int | None:
        """When the running clock runs out."""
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

    def viewpoint(self, player: str | None) -> Seat | None:
        """The seat whose view a player gets, or None for a watcher."""
        return next(iter(self.seats_of(player)), None)

    def score(self, result: Result | None) -> tuple[int, ...]:
        winner = result.winner if result else None
        return tuple(won + (seat == winner) for seat, won in enumerate(self.earlier_score))

    def after(self, event: ev.Event) -> Self:
        match event:
            case ev.Arranged(seconds, increment, claim, code, score):
                clock = ev.Clock((seconds * 1000,) * len(SEATS)) if seconds else None
                terms = ev.MatchTerms(seconds, increment, claim)
                return replace(self, terms=terms, code=code, earlier_score=score, clock=clock)
            case ev.Joined():
                return self
            case ev.Clock():
                return replace(self, clock=event)
            case ev.Ended(winner, reason):
                return replace(self, ending=Result(winner, reason))
            case ev.RematchOffered(seat):
                return replace(self, offer=seat, declined_by=None)
            case ev.RematchDropped(declined_by):
                return replace(self, offer=None, declined_by=declined_by)
            case ev.RematchAgreed(room):
                return replace(self, offer=None, rematch=room)
            case _:
                assert_never(event)

    def after_early_entry(self, mover: Seat | None, idle_since_ms: int) -> Self:
        """For an entry made while `can_call_off`. `mover` is None if the entry was no move."""
        moved = self.moved if mover is None else self.moved | {mover}
        return replace(self, moved=moved, idle_since_ms=idle_since_ms)
