"""Running totals for each player and level, so that a profile never adds up a whole history."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, select

from sapper.core.game import Json
from sapper.store.tables import results, tallies

KEY = ("player", "game", "level", "no_guess")

# Made once: building a statement costs several times as much as running it.
_THIS = [tallies.c[name] == bindparam(f"this_{name}") for name in KEY]
_READ, _UPDATE = select(tallies).where(*_THIS), tallies.update().where(*_THIS)


@dataclass
class Tally:
    """Games count in the order in which they began."""

    played: int = 0
    won: int = 0
    drawn: int = 0
    streak: int = 0
    longest_streak: int = 0
    streak_at_stake: int = 0
    """The streak before the latest game, which goes on if that game is won."""
    latest_ms: int = -1
    latest_room: str = ""
    best_ms: int | None = None
    best_room: str | None = None
    best_nf_ms: int | None = None
    best_nf_room: str | None = None
    best_rate: float | None = None

    def begin(self, result: Json) -> None:
        self.played += 1
        self.streak_at_stake, self.streak = self.streak, 0
        self.latest_ms, self.latest_room = result["begun_ms"], result["room"]

    def end(self, result: Json) -> None:
        self.drawn += result["outcome"] == "drawn"
        if result["outcome"] == "won":
            self.won += 1
            self.streak = self.streak_at_stake + 1
            self.longest_streak = max(self.longest_streak, self.streak)
        if not result["unaided"]:
            return
        time_ms = result["time_ms"]
        if self.best_ms is None or time_ms < self.best_ms:
            self.best_ms, self.best_room = time_ms, result["room"]
        if result["nf"] and (self.best_nf_ms is None or time_ms < self.best_nf_ms):
            self.best_nf_ms, self.best_nf_room = time_ms, result["room"]
        if time_ms:
            self.best_rate = max(self.best_rate or 0, result["bbbv"] * 1000 / time_ms)


def count(connection: Connection, result: Json, *, is_new: bool) -> None:
    """Takes in a result that has just been stored, or has just got its ending."""
    key = {name: result[name] for name in KEY}
    this = {f"this_{name}": value for name, value in key.items()}
    stored = dict(connection.execute(_READ, this).mappings().first() or {})
    tally = Tally(**{name: value for name, value in stored.items() if name not in KEY})
    if is_new and (result["begun_ms"], result["room"]) > (tally.latest_ms, tally.latest_room):
        tally.begin(result)
    elif result["room"] != tally.latest_room:
        if is_new or result["outcome"] == "won":  # Otherwise it already stands as a loss.
            recount(connection, **key)
        return
    tally.end(result)
    if stored:
        connection.execute(_UPDATE, this | vars(tally))
    else:
        connection.execute(tallies.insert(), key | vars(tally))


def recount(connection: Connection, player: str, **narrower: Any) -> None:
    counted: dict[tuple[Any, ...], Tally] = {}
    query = select(results).filter_by(player=player, **narrower).order_by("begun_ms", "room")
    for result in map(dict, connection.execute(query).mappings()):
        tally = counted.setdefault(tuple(result[name] for name in KEY), Tally())
        tally.begin(result)
        tally.end(result)
    connection.execute(tallies.delete().filter_by(player=player, **narrower))
    if rows := [dict(zip(KEY, key, strict=True)) | vars(sums) for key, sums in counted.items()]:
        connection.execute(tallies.insert(), rows)
