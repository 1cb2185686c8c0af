"""Which boards there are: the days, by the server's clock and time zone, and the levels."""

from datetime import date, datetime, time, timedelta

from sapper.core.codec import MalformedError
from sapper.core.i18n import tr
from sapper.minesweeper import sizes
from sapper.rooms.clock import now_ms

GAME = "minesweeper"
LEVELS = {level.name: level for level in sizes.LEVELS if level.main}
DAYS_BACK = 365
ONE_DAY = timedelta(days=1)


def today() -> date:
    return date.fromtimestamp(now_ms() // 1000)


def earliest(today: date) -> date:
    return today - DAYS_BACK * ONE_DAY


def ends_ms(day: date) -> int:
    return int(datetime.combine(day + ONE_DAY, time.min).timestamp()) * 1000


def parse_day(text: str | None, today: date) -> date:
    """No text stands for today."""
    if text is None:
        return today
    try:
        day = datetime.strptime(text, "%Y-%m-%d").date()
    except ValueError:
        raise MalformedError(tr("The day must be a date, written as YYYY-MM-DD.")) from None
    if day > today:
        raise MalformedError(
            tr("That day has not begun. On this server, today is {date}.", date=today)
        )
    if day < earliest(today):
        raise MalformedError(
            tr(
                "The daily boards go back {days} days, to {date}.",
                days=DAYS_BACK,
                date=earliest(today),
            )
        )
    return day


def parse_level(text: str) -> sizes.Level:
    if level := LEVELS.get(sizes.usual_name(text)):
        return level
    raise MalformedError(tr("The level must be one of: {levels}.", levels=", ".join(LEVELS)))
