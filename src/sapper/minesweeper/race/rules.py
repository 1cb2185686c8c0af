"""The rules of a race: who may do what, and what follows from it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sapper.core.codec import MalformedError
from sapper.core.game import IllegalMoveError, Seat
from sapper.core.i18n import tr
from sapper.core.room_log import Occupant
from sapper.minesweeper.race import events as ev
from sapper.minesweeper.race.messages import NewRace, RaceChanges
from sapper.minesweeper.race.state import RaceState
from sapper.minesweeper.sizes import Size, parse_size

MAX_RACERS = 50
MAX_SEATS = 200
"""Those who have left or were removed keep their seats."""
MAX_ROUNDS = 10
MAX_RIVALS = 5
MIN_SQUARES, MIN_MINES = 64, 10
"""A smaller board has so few layouts that two rounds could be dealt the same one."""
COUNTDOWN_MS = 3000
MINUTE_MS = 60_000
MAX_GHOST_MS = 120 * MINUTE_MS


@dataclass(slots=True)
class Change:
    """One entry of the log, and the seats to store with it. With no events, nothing is stored."""

    events: list[ev.Event] = field(default_factory=list)
    seats: dict[Seat, Occupant] = field(default_factory=dict)


def time_limit_ms(size: Size) -> int:
    """4 minutes for Beginner, 7 for Intermediate and 15 for Professional."""
    return min(30, 2 + math.ceil(size.mines / 8)) * MINUTE_MS


def ghost_limit_ms(size: Size, ghost_ms: int) -> int:
    """A slow ghost's round is longer, so that it and its challenger can both finish."""
    return max(time_limit_ms(size), min(2 * ghost_ms, MAX_GHOST_MS))


def read_terms(wish: NewRace) -> ev.Created:
    try:
        size = parse_size(wish.size)
    except ValueError as error:
        raise MalformedError(str(error)) from None
    if size.width * size.height < MIN_SQUARES or size.mines < MIN_MINES:
        raise MalformedError(
            tr(
                "A race needs at least {squares} squares and {mines} mines.",
                squares=MIN_SQUARES,
                mines=MIN_MINES,
            )
        )
    if not 1 <= wish.rounds <= MAX_ROUNDS:
        raise MalformedError(tr("A race has from 1 to {most} rounds.", most=MAX_ROUNDS))
    return ev.Created(str(size), wish.rounds, wish.sudden_death)


def create(terms: ev.Created, host: Occupant, wish: NewRace) -> Change:
    changes = RaceChanges(listed=wish.listed, host_races=wish.host_races, rivals=wish.rivals)
    settings = configure(RaceState(terms, (host,)), host.player, changes)
    return Change([terms, *settings.events], {0: host, **settings.seats})


def create_against_ghost(game: str, size: Size, host: Occupant) -> Change:
    terms = ev.Created(str(size), rounds=1, sudden_death=False, ghost=game)
    return Change([terms, ev.Joined(0), ev.Joined(1)], {0: host, 1: Occupant(computer="ghost")})


def repeat(race: RaceState, player: str) -> Change:
    """The start of a race like this one, which this player hosts. The removed stay removed."""
    host = race.racer_of(player)
    host = race.host if host is None else host
    others = [seat for seat in sorted({*race.racers, *race.removed}) if seat != host]
    change = Change([race.terms, ev.Configured(race.locked, race.listed)])
    for seat, earlier in enumerate([host, *others]):
        change.seats[seat] = race.seats[earlier]
        if earlier in race.removed:
            change.events.append(ev.Removed(seat))
        elif earlier in race.racers:
            change.events.append(ev.Joined(seat))
    return change


def join(race: RaceState, who: Occupant) -> Change:
    """Someone who comes back gets their seat again, with its points, even if the race is locked."""
    if race.racer_of(who.player) is not None:
        return Change()
    if race.is_removed(who.player):
        raise IllegalMoveError("The host has removed you from this race.", "removed_from_race")
    _require_not_over(race)
    earlier = race.seats_of(who.player)
    if not earlier and (race.locked or race.terms.ghost):
        raise IllegalMoveError("This race is locked, so nobody else can join.", "race_locked")
    seat = earlier[0] if earlier else len(race.seats)
    _require_room(len(race.racers) + 1, seat + 1)
    return Change([ev.Joined(seat)], {seat: who})


def leave(race: RaceState, player: str | None) -> Change:
    """A host who leaves hands the race to whoever joined first."""
    own = race.seats_of(player)
    change = Change([ev.Left(seat) for seat in own if seat in race.joined])
    heirs = [seat for seat in race.racers if race.seats[seat].player and seat not in own]
    if race.is_host(player) and heirs:
        change.events.append(ev.HostChanged(heirs[0]))
    return change


def configure(race: RaceState, player: str | None, changes: RaceChanges) -> Change:
    require_host(race, player)
    if race.terms.ghost and (changes.listed or changes.rivals):
        raise IllegalMoveError(
            "A race against a ghost is for you alone, and is never listed.", "ghost_race_alone"
        )
    change = Change()
    locked = race.locked if changes.locked is None else changes.locked
    listed = race.listed if changes.listed is None else changes.listed
    if (locked, listed) != (race.locked, race.listed):
        change.events.append(ev.Configured(locked, listed))
    line_up = _change_line_up(race, changes)
    if line_up.events:
        _require_between_rounds(race)
    return Change(change.events + line_up.events, line_up.seats)


def rename(race: RaceState, player: str | None, seat: Seat, name: str | None) -> Change:
    require_host(race, player)
    _require_racer(race, seat)
    return Change([ev.Renamed(seat)], {seat: replace(race.seats[seat], name=name)})


def remove(race: RaceState, player: str | None, seat: Seat) -> Change:
    require_host(race, player)
    if seat in race.removed:
        return Change()
    _require_racer(race, seat)
    if seat == race.host:
        raise IllegalMoveError("The host cannot be removed from the race.", "host_not_removable")
    return Change([ev.Removed(seat)])


def may_start(race: RaceState, player: str | None, host_away: bool, now_ms: int) -> bool:
    """False if a countdown has already begun, so that a double tap starts one round."""
    require_leader(race, player, host_away)
    if race.status(now_ms) == "countdown":
        return False
    _require_between_rounds(race)
    if len(race.racers) < 2 or not any(race.seats[seat].player for seat in race.racers):
        raise IllegalMoveError(
            "A round needs two racers, and one of them must be a person. "
            "Wait for someone to join, or add a computer rival.",
            "too_few_racers",
        )
    return True


def stop_round(race: RaceState, player: str | None, now_ms: int) -> Change:
    require_host(race, player)
    running = race.open_round and race.open_round.stopped_ms is None
    return Change([ev.RoundStopped(now_ms)] if running else [])


def end_early(race: RaceState, player: str | None) -> Change:
    """The standings so far become final."""
    require_host(race, player)
    if race.over:
        return Change()
    _require_between_rounds(race)
    if not race.rounds:
        raise IllegalMoveError("This race has not begun.", "race_not_begun")
    return Change([ev.EndedEarly()])


def can_lead(race: RaceState, player: str | None, host_away: bool) -> bool:
    """Whether the player may start a round, or a race after this one."""
    return race.is_host(player) or (host_away and race.racer_of(player) is not None)


def require_leader(race: RaceState, player: str | None, host_away: bool) -> None:
    if not can_lead(race, player, host_away):
        require_host(race, player)


def require_host(race: RaceState, player: str | None) -> None:
    if not race.is_host(player):
        raise IllegalMoveError("Only the host of this race can do that.", "not_host")


def _change_line_up(race: RaceState, changes: RaceChanges) -> Change:
    change = Change() if changes.rivals is None else _change_rivals(race, changes.rivals)
    own = race.seats_of(race.seats[race.host].player)
    racing = [seat for seat in own if seat in race.joined]
    if changes.host_races is False:
        change.events += [ev.Left(seat) for seat in racing]
    elif changes.host_races and not racing:
        change.events.append(ev.Joined(race.host))
    added = sum(1 if isinstance(event, ev.Joined) else -1 for event in change.events)
    _require_room(len(race.racers) + added, len(race.seats) + len(change.seats))
    return change


def _change_rivals(race: RaceState, paces: Sequence[str]) -> Change:
    """A rival whose pace is still wanted keeps its seat and its points."""
    if len(paces) > MAX_RIVALS:
        raise MalformedError(tr("A race can have at most {most} computer rivals.", most=MAX_RIVALS))
    change, wanted = Change(), list(paces)
    for seat in race.racers:
        if (pace := race.seats[seat].computer) in wanted:
            wanted.remove(pace)
        elif pace not in (None, "ghost"):
            change.events.append(ev.Left(seat))
    for seat, pace in enumerate(wanted, len(race.seats)):
        change.events.append(ev.Joined(seat))
        change.seats[seat] = Occupant(computer=pace)
    return change


def _require_room(racers: int, seats: int) -> None:
    if racers > MAX_RACERS or seats > MAX_SEATS:
        raise IllegalMoveError(
            "This race is full: it takes {most} racers.", "race_full", most=MAX_RACERS
        )


def _require_racer(race: RaceState, seat: Seat) -> None:
    if seat not in race.shown:
        raise IllegalMoveError("That racer is not in this race.", "no_such_racer")


def _require_not_over(race: RaceState) -> None:
    if race.over:
        raise IllegalMoveError("This race is over.", "race_over")


def _require_between_rounds(race: RaceState) -> None:
    _require_not_over(race)
    if race.open_round:
        raise IllegalMoveError("This round must end first.", "round_running")
