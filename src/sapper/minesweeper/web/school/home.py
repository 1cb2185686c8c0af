"""The school's front page."""

from functools import partial

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from sapper.minesweeper.school.drill_words import title_of
from sapper.minesweeper.school.lessons import CHAPTERS, LESSONS
from sapper.minesweeper.web.school import progress
from sapper.server.context import hub_of, player_of
from sapper.server.render import page, render
from sapper.solver.patterns import PATTERNS

router = APIRouter()


@page(router, "/learn")
async def learn_page(request: Request) -> Response:
    done, best_run = await hub_of(request).database.read(partial(_read, player=player_of(request)))
    values = {
        "chapters": CHAPTERS,
        "lessons": LESSONS,
        "patterns": {pattern: title_of(pattern) for pattern in PATTERNS},
        "done": done,
        "next_lesson": next((LESSONS[slug] for slug in LESSONS if slug not in done), None),
        "best_run": best_run,
    }
    return render(request, "minesweeper/school/home.html", values)


def _read(connection: Connection, player: str | None) -> tuple[set[str], int]:
    if player is None:
        return set(), 0
    return progress.lessons_done(connection, player), progress.best_run(connection, player)
