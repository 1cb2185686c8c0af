"""Running totals for each player and level, so that a profile never adds up a whole history."""

from dataclasses import dataclass, field
from operator import attrgetter, gt, lt
from typing import TypedDict

from sqlalchemy import Connection, bindparam, select

from sapper.catalog import GAMES
from sapper.records.rows import StoredResult, read_results
from sapper.store.tables import results, tallies

_KEY = ("player", "game", "level", "variant")
_key_of = attrgetter(*_KEY)

# Made once: building a statement costs several times as much as running it.
_THIS = [tallies.c[name] == bindparam(f"this_{name}") for name in _KEY]
_READ, _UPDATE = select(tallies).where(*_THIS), tallies.update().where(*_THIS)


class Best(TypedDict):
    value: float
    room: str


@dataclass
class Tally:
    """A row of `tallies`. Games count in the order in which they began."""

    player: str
    game: str
    level: str
    variant: str
    played: int = 0
    won: int = 0
    drawn: int = 0
    streak: int = 0
    longest_streak: int = 0
    streak_at_stake: int = 0
    """The streak before the latest game, which goes on if that game is won."""
    latest_ms: int = -1
    latest_room: str = ""
    bests: dict[str, Best] = field(default_factory=dict)

    def begin(self, result: StoredResult) -> None:
        self.played += 1
        self.streak_at_stake, self.streak = self.streak, 0
        self.latest_ms, self.latest_room = result.begun_ms, result.room

    def end(self, result: StoredResult) -> None:
        self.drawn += result.outcome == "drawn"
        if result.outcome == "won":
            self.won += 1
            self.streak = self.streak_at_stake + 1
            self.longest_streak = max(self.longest_streak, self.streak)
        if not result.unaided:
            return
        for name, kind in GAMES[self.game].records.bests.items():
            value, best = kind.value(result), self.bests.get(name)
            beats = gt if kind.higher_is_better else lt
            if value is not None and (best is None or beats(value, best["value"])):
                self.bests[name] = {"value": value, "room": result.room}


def count(connection: Connection, result: StoredResult, *, is_new: bool) -> None:
    """Adds a result that has just been stored, or whose game has just ended."""
    key = dict(zip(_KEY, _key_of(result), strict=True))
    this = {f"this_{name}": value for name, value in key.items()}
    stored = connection.execute(_READ, this).mappings().first()
    tally = Tally(**stored) if stored else Tally(**key)
    if is_new and (result.begun_ms, result.room) > (tally.latest_ms, tally.latest_room):
        tally.begin(result)
    elif result.room != tally.latest_room:
        if is_new or result.outcome == "won":  # Otherwise it is already counted as a loss.
            recount(connection, **key)
        return
    tally.end(result)
    if stored:
        connection.execute(_UPDATE, this | vars(tally))
    else:
        connection.execute(tallies.insert(), vars(tally))


def recount(connection: Connection, player: str, **filters: str) -> None:
    counted: dict[tuple[str, str, str, str], Tally] = {}
    query = select(results).filter_by(player=player, tallied=True, **filters)
    for result in read_results(connection, query.order_by("begun_ms", "room")):
        if (key := _key_of(result)) not in counted:
            counted[key] = Tally(*key)
        counted[key].begin(result)
        counted[key].end(result)
    connection.execute(tallies.delete().filter_by(player=player, **filters))
    if counted:
        connection.execute(tallies.insert(), [vars(tally) for tally in counted.values()])
