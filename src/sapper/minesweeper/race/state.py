"""The state of a race, and how each event changes it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import assert_never

from sapper.core.game import Seat
from sapper.core.room_log import Occupant
from sapper.minesweeper.race import events as ev
from sapper.minesweeper.race.messages import RaceStatus


@dataclass(frozen=True, slots=True)
class Round:
    board: str | None
    starts_ms: int
    ends_ms: int
    entrants: dict[Seat, ev.Entrant]
    stopped_ms: int | None = None
    placings: tuple[ev.Placing, ...] | None = None
    """None until the round is finished."""

    @property
    def limit_ms(self) -> int:
        return self.ends_ms - self.starts_ms

    @property
    def closes_ms(self) -> int:
        """When it ends even if some are still racing."""
        return min(self.ends_ms, self.stopped_ms or self.ends_ms)


@dataclass(frozen=True)
class RaceState:
    terms: ev.Created
    seats: tuple[Occupant, ...]
    """A seat with no player and no computer belonged to someone who deleted their history."""
    host: Seat = 0
    joined: frozenset[Seat] = frozenset()
    removed: frozenset[Seat] = frozenset()
    locked: bool = False
    listed: bool = False
    rounds: tuple[Round, ...] = ()
    ended_early: bool = False
    next_race: str | None = None

    @cached_property
    def racers(self) -> list[Seat]:
        """Who gets a game in the next round. A sign-in can give a player two seats: one races."""
        by_holder: dict[str | Seat, Seat] = {}
        for seat in sorted(self.joined):
            if (who := self.seats[seat]).player or who.computer:
                by_holder.setdefault(who.player or seat, seat)
        return list(by_holder.values())

    @property
    def computers(self) -> dict[Seat, str]:
        """The racers that are rivals, each with its pace, or a "ghost"."""
        return {seat: kind for seat in self.racers if (kind := self.seats[seat].computer)}

    @cached_property
    def shown(self) -> list[Seat]:
        """The racers, and those who left after taking part in a round."""
        entered = {seat for round_ in self.rounds for seat in round_.entrants}
        return sorted({*self.racers, *entered} - self.removed)

    @property
    def open_round(self) -> Round | None:
        return self.rounds[-1] if self.rounds and self.rounds[-1].placings is None else None

    @property
    def last_round(self) -> int:
        return len(self.rounds) if self.ended_early else self.terms.rounds

    @property
    def over(self) -> bool:
        return len(self.rounds) == self.last_round and self.open_round is None

    def status(self, now_ms: int) -> RaceStatus:
        if round_ := self.open_round:
            return "countdown" if now_ms < round_.starts_ms else "running"
        return "finished" if self.rounds else "waiting"

    def seats_of(self, player: str | None) -> list[Seat]:
        return [seat for seat, who in enumerate(self.seats) if player and who.player == player]

    def racer_of(self, player: str | None) -> Seat | None:
        return next((seat for seat in self.seats_of(player) if seat in self.joined), None)

    def is_host(self, player: str | None) -> bool:
        return player is not None and self.seats[self.host].player == player

    def is_removed(self, player: str | None) -> bool:
        was_removed = not self.removed.isdisjoint(self.seats_of(player))
        return was_removed and self.racer_of(player) is None and not self.is_host(player)


def fold(events: Iterable[ev.Event], seats: tuple[Occupant, ...]) -> RaceState:
    created, *later = events
    assert isinstance(created, ev.Created)
    return reduce(apply, later, RaceState(created, seats))


def apply(race: RaceState, event: ev.Event) -> RaceState:
    match event:
        case ev.Created() | ev.Renamed():
            return race
        case ev.Configured(locked, listed):
            return replace(race, locked=locked, listed=listed)
        case ev.Joined(seat):
            return replace(race, joined=race.joined | {seat}, removed=race.removed - {seat})
        case ev.Left(seat):
            return replace(race, joined=race.joined - {seat})
        case ev.Removed(seat):
            return replace(race, joined=race.joined - {seat}, removed=race.removed | {seat})
        case ev.HostChanged(seat):
            return replace(race, host=seat)
        case ev.RoundStarted(board, starts_ms, ends_ms, entrants):
            round_ = Round(board, starts_ms, ends_ms, {it.seat: it for it in entrants})
            return replace(race, rounds=(*race.rounds, round_))
        case ev.RoundStopped(at_ms):
            return _with_latest(race, replace(race.rounds[-1], stopped_ms=at_ms))
        case ev.RoundFinished(placings):
            return _with_latest(race, replace(race.rounds[-1], placings=placings))
        case ev.EndedEarly():
            return replace(race, ended_early=True)
        case ev.Continued(next_race):
            return replace(race, next_race=next_race)
        case _:
            assert_never(event)


def _with_latest(race: RaceState, round_: Round) -> RaceState:
    return replace(race, rounds=(*race.rounds[:-1], round_))
