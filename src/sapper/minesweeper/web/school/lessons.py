"""A lesson's page, and the judging of its clicks."""

import asyncio
from dataclasses import asdict, dataclass, replace
from functools import partial

from fastapi import APIRouter, HTTPException, Request, Response

from sapper.core.codec import MalformedError
from sapper.core.i18n import tr
from sapper.minesweeper.school.exercise import judge
from sapper.minesweeper.school.lesson import Lesson, Step
from sapper.minesweeper.school.lessons import LESSONS
from sapper.minesweeper.school.messages import Click, Suggestion, Verdict
from sapper.minesweeper.school.show_me import suggest
from sapper.minesweeper.web.school import progress
from sapper.server.context import hub_of
from sapper.server.cookies import ensure_player
from sapper.server.render import page, render
from sapper.server.validation import JsonBody
from sapper.solver.patterns import PATTERNS

router = APIRouter()


@dataclass(frozen=True, slots=True)
class LessonClicks:
    lesson: str
    step: int
    """Counted from 1."""
    clicks: tuple[Click, ...]


@page(router, "/learn/{slug}")
async def lesson_page(request: Request, slug: str, step: str = "1") -> Response:
    if (lesson := LESSONS.get(slug)) is None:
        raise HTTPException(404)
    number = next((n for n in range(1, len(lesson.steps) + 1) if str(n) == step), 1)
    shown = lesson.steps[number - 1]
    values = {
        "lesson": lesson,
        "number": number,
        "step": {
            "lesson": slug,
            "step": number,
            "position": asdict(shown.exercise.position()),
            "words": tr(shown.words),
            "outlined": shown.outlined,
        },
        "following": _lesson_after(lesson),
        "has_drill": slug in PATTERNS,
    }
    return render(request, "minesweeper/school/lesson.html", values)


@router.post("/api/minesweeper/lesson/click")
async def lesson_click(
    request: Request, response: Response, body: JsonBody[LessonClicks]
) -> Verdict:
    """Judges the last of `clicks`, which follows the right ones so far. `step` counts from 1."""
    step = _step_of(body)
    verdict = await asyncio.to_thread(judge, step.exercise, body.clicks)
    if verdict.outcome != "done":
        return verdict
    if step is LESSONS[body.lesson].steps[-1]:
        player = ensure_player(request, response)
        mark_done = partial(progress.mark_lesson_done, player=player, slug=body.lesson)
        await hub_of(request).database.write(mark_done)
    return replace(verdict, words=tr(step.moral))


@router.post("/api/minesweeper/lesson/show")
async def lesson_show(body: JsonBody[LessonClicks]) -> Suggestion:
    """Suggests the click that follows the right ones so far."""
    step = _step_of(body)
    return await asyncio.to_thread(suggest, step.exercise, body.clicks, step.outlined)


def _step_of(body: LessonClicks) -> Step:
    if (lesson := LESSONS.get(body.lesson)) is None:
        raise MalformedError(tr("The lesson must be one of: {names}.", names=", ".join(LESSONS)))
    if not 1 <= body.step <= len(lesson.steps):
        raise MalformedError(tr("The step must be from 1 to {last}.", last=len(lesson.steps)))
    return lesson.steps[body.step - 1]


def _lesson_after(lesson: Lesson) -> Lesson | None:
    lessons = list(LESSONS.values())
    return next(iter(lessons[lessons.index(lesson) + 1 :]), None)
