"""Each racer's progress in a round, the places that follow from it, and the standings."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass

from sapper.core.game import Seat
from sapper.minesweeper import contest
from sapper.minesweeper.race import events as ev
from sapper.minesweeper.race.messages import RacerStatus
from sapper.minesweeper.race.state import RaceState
from sapper.minesweeper.state import State

DIGITS = 4
"""Enough to tell one square from the next on the largest board."""

Games = Mapping[Seat, State]
"""The people's games in a round. One that its player has deleted is missing."""


@dataclass(frozen=True, slots=True)
class Effort:
    """How far one racer has come in a round."""

    status: RacerStatus
    progress: float = 0.0
    time_ms: int | None = None
    mines_hit: int = 0


@dataclass(frozen=True, slots=True)
class Total:
    points: int
    total_ms: int
    standing: int


def efforts(race: RaceState, games: Games, at_ms: int) -> dict[Seat, Effort]:
    """In the latest round, for all who have not been removed."""
    round_ = race.rounds[-1]
    return {
        seat: _of_script(entrant.script, at_ms - round_.starts_ms)
        if entrant.script
        else _of_game(games.get(seat), at_ms)
        for seat, entrant in round_.entrants.items()
        if seat not in race.removed
    }


def place(efforts: Mapping[Seat, Effort]) -> tuple[ev.Placing, ...]:
    """Those who cleared the board by time, then the rest by progress. A point for each beaten."""
    keys = {
        seat: (1, -it.progress) if it.time_ms is None else (0, it.time_ms)
        for seat, it in efforts.items()
    }
    order = sorted(keys.values())
    return tuple(
        ev.Placing(
            seat,
            place=bisect_left(order, keys[seat]) + 1,
            points=len(order) - bisect_right(order, keys[seat]),
            progress=it.progress,
            time_ms=it.time_ms,
            mines_hit=it.mines_hit,
        )
        for seat, it in sorted(efforts.items(), key=lambda item: keys[item[0]])
    )


def final_placings(race: RaceState, games: Games) -> tuple[ev.Placing, ...]:
    """Once every person's game is over.

    A round does not wait for the computers: unless the host stopped it, they play to its limit.
    """
    return place(efforts(race, games, race.rounds[-1].closes_ms))


def totals(race: RaceState) -> dict[Seat, Total]:
    """Over the finished rounds. A round that was missed or not cleared counts as its limit."""
    points, total_ms = dict.fromkeys(race.shown, 0), dict.fromkeys(race.shown, 0)
    for round_ in race.rounds:
        if round_.placings is None:
            continue
        placings = {it.seat: it for it in round_.placings}
        for seat in race.shown:
            it = placings.get(seat)
            points[seat] += it.points if it else 0
            total_ms[seat] += it.time_ms if it and it.time_ms is not None else round_.limit_ms
    keys = {seat: (-points[seat], total_ms[seat]) for seat in race.shown}
    order = sorted(keys.values())
    return {
        seat: Total(points[seat], total_ms[seat], bisect_left(order, key) + 1)
        for seat, key in keys.items()
    }


def _of_game(game: State | None, at_ms: int) -> Effort:
    if game is None:
        return Effort("out")
    if game.status == "won":
        return Effort("cleared", 1.0, game.elapsed_ms, game.deaths)
    frozen = at_ms < (game.frozen_until_ms or 0)
    status: RacerStatus = "out" if game.over else "frozen" if frozen else "racing"
    return Effort(status, round(contest.progress(game), DIGITS), None, game.deaths)


def _of_script(script: ev.Script, elapsed_ms: int) -> Effort:
    if script.time_ms is not None and elapsed_ms >= script.time_ms:
        return Effort("cleared", 1.0, script.time_ms, script.mines_hit)
    passed = bisect_right(script.timeline, elapsed_ms, key=lambda point: point[0])
    progress = round(script.timeline[passed - 1][1], DIGITS) if passed else 0.0
    if script.time_ms is None and passed == len(script.timeline) and elapsed_ms >= 0:
        return Effort("out", progress, None, script.mines_hit)
    return Effort("racing", progress)
