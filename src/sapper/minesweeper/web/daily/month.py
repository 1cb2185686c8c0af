"""A month of the calendar, with what the player has done on each day."""

from calendar import Calendar
from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import Connection, select

from sapper.catalog import GAMES
from sapper.core.codec import MalformedError
from sapper.core.i18n import tr
from sapper.core.listing import Daily
from sapper.core.scores import DAILY, day_number, day_of
from sapper.minesweeper.web.daily import days, summary
from sapper.store.tables import results

PUZZLES = {(game.name, daily.level): daily for game in GAMES.values() for daily in game.dailies}
"""The other games of the day. They are in no table and no streak, because their seed is public."""


@dataclass(frozen=True, slots=True)
class Day:
    date: date
    playable: bool
    boards: list[summary.Attempt]
    solved: list[Daily]


@dataclass(frozen=True, slots=True)
class Month:
    first: date
    weeks: list[list[Day | None]]
    """From Monday to Sunday. None stands for a day of another month."""
    previous: date | None
    """A day in the month before, if that has boards to play."""
    next: date | None


def parse(text: str, today: date) -> date:
    """The first day of a month that is written as YYYY-MM."""
    try:
        first = datetime.strptime(text, "%Y-%m").date()
    except ValueError:
        raise MalformedError(tr("The month must be written as YYYY-MM.")) from None
    if not (earliest := days.earliest(today).replace(day=1)) <= first <= today:
        raise MalformedError(
            tr(
                "The month must be from {first} to {last}.",
                first=f"{earliest:%Y-%m}",
                last=f"{today:%Y-%m}",
            )
        )
    return first


def read(connection: Connection, player: str | None, first: date, today: date) -> Month:
    weeks = Calendar().monthdatescalendar(first.year, first.month)
    dates = [it for week in weeks for it in week if it.month == first.month]
    found = {day.date: day for day in read_days(connection, player, dates, today)}
    before, after = first - days.ONE_DAY, dates[-1] + days.ONE_DAY
    return Month(
        first,
        [[found.get(it) for it in week] for week in weeks],
        before if before >= days.earliest(today) else None,
        after if after <= today else None,
    )


def read_days(
    connection: Connection, player: str | None, dates: list[date], today: date
) -> list[Day]:
    """The dates must be in order."""
    played = summary.between(connection, player, dates[0], dates[-1])
    solved = _solved_puzzles(connection, player, dates[0], dates[-1])
    return [
        Day(
            it,
            days.earliest(today) <= it <= today,
            played.get(it, summary.untried()),
            [puzzle for key, puzzle in PUZZLES.items() if (it, *key) in solved],
        )
        for it in dates
    ]


def _solved_puzzles(
    connection: Connection, player: str | None, first: date, last: date
) -> set[tuple[date, str, str]]:
    day = results.c.measures["day"].as_integer()
    query = (
        select(day, results.c.game, results.c.level)
        .filter_by(player=player, variant=DAILY, outcome="won")
        .where(results.c.game.in_({game for game, _ in PUZZLES}))
        .where(day.between(day_number(first), day_number(last)))
    )
    return {(day_of(number), game, level) for number, game, level in connection.execute(query)}
