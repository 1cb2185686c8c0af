"""What a page sees of a race: a part that is the same for everyone, and a part of its own."""

from collections.abc import Mapping
from typing import Any

from sapper.core.game import Json, Seat
from sapper.minesweeper.race import events as ev
from sapper.minesweeper.race import rules, scoring
from sapper.minesweeper.race.messages import RoundEntry
from sapper.minesweeper.race.scoring import Effort, Games
from sapper.minesweeper.race.state import RaceState, Round
from sapper.minesweeper.sizes import level_of, parse_size

_WAITING = Effort("waiting")


def shared(race: RaceState, names: Mapping[Seat, str], games: Games, now_ms: int) -> Json:
    latest = race.rounds[-1] if race.rounds else None
    level = level_of(parse_size(race.terms.size))
    return {
        "status": race.status(now_ms),
        "round": len(race.rounds),
        "rounds": race.last_round,
        "over": race.over,
        "size": race.terms.size,
        "level": level.name if level else None,
        "sudden_death": race.terms.sudden_death,
        "locked": race.locked,
        "listed": race.listed,
        "host_seat": race.host,
        "starts_ms": latest.starts_ms if latest else None,
        "ends_ms": latest.ends_ms if latest else None,
        "racers": _racers(race, names, games, now_ms),
        "results": [_results(race, it) for it in race.rounds if it.placings is not None],
        "next_race": race.next_race,
    }


def personal(race: RaceState, player: str | None, host_away: bool) -> Json:
    entrants = race.rounds[-1].entrants if race.rounds else {}
    own = [seat for seat in race.seats_of(player) if seat in entrants and seat in race.joined]
    return {
        "is_host": race.is_host(player),
        "can_start": rules.can_lead(race, player, host_away),
        "seat": own[0] if own and race.open_round else race.racer_of(player),
        "removed": race.is_removed(player),
        "game": entrants[own[0]].game if own else None,
    }


def _racers(race: RaceState, names: Mapping[Seat, str], games: Games, now_ms: int) -> list[Any]:
    efforts, placings = _latest_round(race, games, now_ms)
    places, totals = {it.seat: it.place for it in placings}, scoring.totals(race)
    return [
        {
            "seat": seat,
            "name": names[seat],
            "computer": race.seats[seat].computer,
            "left": seat not in race.racers,
            "status": (effort := efforts.get(seat, _WAITING)).status,
            "progress": effort.progress,
            "place": places.get(seat),
            "time_ms": effort.time_ms,
            "points": totals[seat].points,
            "total_ms": totals[seat].total_ms,
            "standing": totals[seat].standing,
        }
        for seat in race.shown
    ]


def _latest_round(
    race: RaceState, games: Games, now_ms: int
) -> tuple[dict[Seat, Effort], tuple[ev.Placing, ...]]:
    if round_ := race.open_round:
        efforts = scoring.efforts(race, games, min(now_ms, round_.closes_ms))
        return efforts, scoring.place(efforts) if now_ms >= round_.starts_ms else ()
    placings = (race.rounds[-1].placings or ()) if race.rounds else ()
    return {
        it.seat: Effort("out" if it.time_ms is None else "cleared", it.progress, it.time_ms)
        for it in placings
    }, placings


def _results(race: RaceState, round_: Round) -> list[RoundEntry]:
    return [
        {
            "seat": it.seat,
            "game": round_.entrants[it.seat].game,
            "place": it.place,
            "progress": it.progress,
            "time_ms": it.time_ms,
            "mines_hit": it.mines_hit,
            "cutoff_ms": max(0, round_.closes_ms - round_.starts_ms),
            "points": it.points,
        }
        for it in round_.placings or ()
        if it.seat not in race.removed
    ]
