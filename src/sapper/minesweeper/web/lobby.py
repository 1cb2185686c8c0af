"""Minesweeper's part of the lobby: the daily boards and the races."""

from sqlalchemy import Connection

from sapper.core.i18n import tr, trn, trp
from sapper.minesweeper import sizes
from sapper.minesweeper.web.daily import summary
from sapper.minesweeper.web.race import listed
from sapper.rooms.clock import now_ms
from sapper.server.open_games import OpenGame

MAX_OWN_RACES = 4


def section(connection: Connection, player: str | None) -> dict[str, object]:
    own = listed.own(connection, player, now_ms())[:MAX_OWN_RACES]
    return {
        "daily": summary.read(connection, player),
        "own_races": [_describe(race, yours=True) for race in own],
    }


def open_races(connection: Connection, player: str | None) -> list[OpenGame]:
    return [_describe(race, yours=False) for race in listed.joinable(connection, player, now_ms())]


def _describe(race: listed.RaceSummary, *, yours: bool) -> OpenGame:
    level = sizes.title_of(race.size)
    if race.round:
        detail = tr(
            "{level}, round {round} of {rounds}", level=level, round=race.round, rounds=race.rounds
        )
    else:
        detail = trn("{level}, {count} racer", "{level}, {count} racers", race.racers, level=level)
    return OpenGame(race.address, trp("a contest on one board", "Race"), detail, race.host, yours)
