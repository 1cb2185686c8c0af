"""The page of the daily board. Fetching it deals no board and starts no game."""

from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from sapper.minesweeper.web.daily import days, summary, table
from sapper.minesweeper.web.daily import month as months
from sapper.rooms.clock import now_ms
from sapper.server.context import hub_of, player_of
from sapper.server.cookies import ensure_player
from sapper.server.render import page, render
from sapper.server.validation import PageNumber

router = APIRouter()


@page(router, "/daily")
async def daily(
    request: Request,
    day: str | None = None,
    level: str | None = None,
    month: str | None = None,
    number: PageNumber = 1,
) -> Response:
    """One day's boards, the table of one `level`, and the calendar of one `month`."""
    player, today = player_of(request), days.today()
    shown = days.parse_day(day, today)
    first = months.parse(month, today) if month else shown.replace(day=1)
    asked = days.parse_level(level).name if level else None

    def gather(connection: Connection) -> dict[str, object]:
        (chosen,) = months.read_days(connection, player, [shown], today)
        ranked = [it.level.name for it in chosen.boards if it.status == "ranked"]
        return {
            "day": chosen,
            "level": asked or (ranked[-1] if ranked else "beginner"),
            "tables": {
                name: table.read(connection, shown, it, player, number)
                for name, it in days.LEVELS.items()
            },
            "month": months.read(connection, player, first, today),
            "streak": summary.streak(connection, player, today),
        }

    def address(**changes: object) -> str:
        query = {"day": day, "level": asked, "month": month, **changes}
        return f"/daily?{urlencode({name: it for name, it in query.items() if it})}".rstrip("?")

    values = await hub_of(request).database.read(gather) | {
        "today": today,
        "left_ms": days.ends_ms(today) - now_ms(),
        "days_back": days.DAYS_BACK,
        "puzzles": months.PUZZLES.values(),
        "number": number,
        "address": address,
    }
    response = render(request, "minesweeper/daily/page.html", values)
    ensure_player(request, response)  # So that two taps at once come from one player.
    return response
