"""Running totals for each player and level, so that a profile never adds up a whole history."""

from dataclasses import dataclass, field
from operator import attrgetter, gt, itemgetter, lt
from typing import TypedDict

from sqlalchemy import Connection, bindparam, select

from sapper.catalog import GAMES
from sapper.records.rows import StoredResult, read_results
from sapper.store import locks
from sapper.store.tables import results, tallies, uncounted

MASTERY_GAMES, PLAYERS_AT_ONCE = 100, 20

_KEY = ("player", "game", "level", "variant")
_key_of = attrgetter(*_KEY)
_order_of = itemgetter("at_ms", "room")

# Made once: building a statement costs several times as much as running it.
_THIS = [tallies.c[name] == bindparam(f"this_{name}") for name in _KEY]
_READ, _UPDATE = select(tallies).where(*_THIS), tallies.update().where(*_THIS)


class Best(TypedDict):
    value: float
    room: str
    at_ms: int


@dataclass
class Tally:
    """A row of `tallies`. Games count in the order in which they began.

    An import can only be a personal best, because people save their wins and not their losses.
    """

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
    mastery: int = 0
    """The most wins in `MASTERY_GAMES` games running."""
    latest_outcomes: str = ""
    """Of the latest `MASTERY_GAMES` games, oldest first: "W" for a win, and otherwise "-"."""
    latest_ms: int = -1
    latest_room: str = ""
    bests: dict[str, Best] = field(default_factory=dict)
    beaten_bests: dict[str, list[Best]] = field(default_factory=dict)
    """Oldest first."""

    def begin(self, result: StoredResult) -> None:
        self.played += 1
        self.streak_at_stake, self.streak = self.streak, 0
        self.latest_outcomes = (self.latest_outcomes + "-")[-MASTERY_GAMES:]
        self.latest_ms, self.latest_room = result.begun_ms, result.room

    def end(self, result: StoredResult) -> None:
        self.drawn += result.outcome == "drawn"
        if result.outcome == "won":
            self.won += 1
            self.streak = self.streak_at_stake + 1
            self.longest_streak = max(self.longest_streak, self.streak)
            self.latest_outcomes = self.latest_outcomes[:-1] + "W"
            self.mastery = max(self.mastery, self.latest_outcomes.count("W"))

    def bests_in_turn(self, name: str) -> list[Best]:
        """Each game that was better than all that had ended before it, oldest first."""
        return [*self.beaten_bests[name], self.bests[name]] if name in self.bests else []

    def enter_bests(self, result: StoredResult) -> None:
        """Results may come in any order, so an import with an old date needs no recount."""
        if not result.unaided or result.finished_ms is None:
            return
        for name, kind in GAMES[self.game].records.bests.items():
            if (value := kind.value(result)) is None:
                continue
            entered: Best = {"value": value, "room": result.room, "at_ms": result.finished_ms}
            beats = gt if kind.higher_is_better else lt
            best = self.bests.get(name)
            if best and _order_of(best) < _order_of(entered) and not beats(value, best["value"]):
                continue
            kept: list[Best] = []
            for best in sorted([*self.bests_in_turn(name), entered], key=_order_of):
                if not kept or beats(best["value"], kept[-1]["value"]):
                    kept.append(best)
            *self.beaten_bests[name], self.bests[name] = kept


def read(connection: Connection, result: StoredResult) -> Tally | None:
    """The tally of a result's player, level and variant."""
    stored = connection.execute(_READ, _parameters(result)).mappings().first()
    return Tally(**stored) if stored else None


def count(connection: Connection, result: StoredResult, *, is_new: bool) -> None:
    """Adds a result that has just been stored, or whose game has just ended."""
    if not _counts(result):
        return
    stored = read(connection, result)
    tally = stored or Tally(*_key_of(result))
    if not result.digest:
        if is_new and (result.begun_ms, result.room) > (tally.latest_ms, tally.latest_room):
            tally.begin(result)
        elif result.room != tally.latest_room:
            if is_new or result.outcome == "won":  # Otherwise it is already counted as a loss.
                recount(connection, **dict(zip(_KEY, _key_of(result), strict=True)))
            return
        tally.end(result)
    tally.enter_bests(result)
    if stored:
        connection.execute(_UPDATE, _parameters(result) | vars(tally))
    else:
        connection.execute(tallies.insert(), vars(tally))


def recount(connection: Connection, player: str, **filters: str) -> None:
    counted: dict[tuple[str, str, str, str], Tally] = {}
    query = select(results).filter_by(player=player, tallied=True, **filters)
    for result in filter(_counts, read_results(connection, query.order_by("begun_ms", "room"))):
        if (key := _key_of(result)) not in counted:
            counted[key] = Tally(*key)
        if not result.digest:
            counted[key].begin(result)
            counted[key].end(result)
        counted[key].enter_bests(result)
    connection.execute(tallies.delete().filter_by(player=player, **filters))
    if counted:
        connection.execute(tallies.insert(), [vars(tally) for tally in counted.values()])


def count_uncounted(connection: Connection) -> bool:
    """Counts some of the players whose tallies a migration dropped. Says whether there were any."""
    if connection.scalar(select(uncounted).limit(1)) is None:
        return False
    locks.all_players(connection)
    for player in connection.scalars(select(uncounted).limit(PLAYERS_AT_ONCE)).all():
        recount(connection, player)
        connection.execute(uncounted.delete().filter_by(player=player))
    return True


def _counts(result: StoredResult) -> bool:
    return result.unaided or not result.digest


def _parameters(result: StoredResult) -> dict[str, str]:
    return {f"this_{name}": getattr(result, name) for name in _KEY}
