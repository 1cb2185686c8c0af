"""The routes for a player's weakest patterns and missed positions."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import chain

from fastapi import APIRouter, Request, Response

from sapper.core.game import IllegalMoveError
from sapper.core.i18n import trn
from sapper.minesweeper import advice
from sapper.minesweeper.messages import HintStep
from sapper.minesweeper.school.exercise import judge
from sapper.minesweeper.school.messages import Click
from sapper.minesweeper.school.mistake_messages import (
    MissedExercise,
    MistakeQueue,
    MistakeVerdict,
    Weaknesses,
)
from sapper.minesweeper.school.mistakes import Mistake, study_game
from sapper.minesweeper.school.weaknesses import weakest
from sapper.minesweeper.sizes import Size
from sapper.minesweeper.view import Observation
from sapper.minesweeper.web.school import studied_games
from sapper.minesweeper.web.school.progress import GAME
from sapper.rooms import replay
from sapper.rooms.clock import now_ms
from sapper.server.context import hub_of, player_of
from sapper.server.gate.admission import WORKER_JOB
from sapper.server.render import page, render
from sapper.server.routes.replays import finished_log
from sapper.server.validation import JsonBody
from sapper.solver.errors import TooHardError
from sapper.store.errors import NoSuchRoomError

GAMES_PER_REQUEST = 3
MOST_CLICKS = 100

router = APIRouter()


@dataclass(frozen=True, slots=True)
class MistakeId:
    id: str


@dataclass(frozen=True, slots=True)
class MistakeClicks:
    id: str
    clicks: tuple[Click, ...]

    def __post_init__(self) -> None:
        if len(self.clicks) > MOST_CLICKS:
            raise ValueError(
                trn("Send at most {count} click.", "Send at most {count} clicks.", MOST_CLICKS)
            )


@page(router, "/learn/mistakes")
async def mistakes_page(request: Request) -> Response:
    return render(request, "minesweeper/school/mistakes.html")


@router.post("/api/learn/weaknesses", dependencies=[WORKER_JOB])
async def weaknesses(request: Request) -> Weaknesses:
    """Studies a few more of the caller's recent games, and sums up all that are studied."""
    database, player = hub_of(request).database, _player(request)
    read_totals = partial(studied_games.recent_totals, player=player)
    waiting = [room for room, it in (await database.read(read_totals)).items() if it is None]
    studied = 0
    while waiting and studied < GAMES_PER_REQUEST:
        studied += await _study(request, waiting.pop(0))
    games = [totals for totals in (await database.read(read_totals)).values() if totals]
    due = (await mistake_queue(request)).due
    return Weaknesses(len(games), len(waiting), weakest(chain(*games)), due)


@router.get("/api/learn/mistakes")
async def mistake_queue(request: Request) -> MistakeQueue:
    query = partial(studied_games.mistakes, player=_player(request))
    mistakes, now = await hub_of(request).database.read(query), now_ms()
    due = [it for it in mistakes if it.due_ms <= now]
    returns_in_ms = min((it.due_ms - now for it in mistakes if it.due_ms > now), default=None)
    if not due:
        return MistakeQueue(None, 0, returns_in_ms)
    first = due[0]
    exercise = MissedExercise(first.id, first.exercise.position(), first.pattern, first.focus)
    return MistakeQueue(exercise, len(due), returns_in_ms)


@router.post("/api/learn/mistakes/click", dependencies=[WORKER_JOB])
async def judge_mistake(request: Request, body: JsonBody[MistakeClicks]) -> MistakeVerdict:
    hub, mistake = hub_of(request), await _own_mistake(request, body.id)
    try:
        verdict = await hub.workers.run(partial(judge, mistake.exercise, body.clicks))
    except TooHardError:
        raise IllegalMoveError(
            "That square is too hard to judge. Choose another.", "too_hard_to_judge"
        ) from None
    returns = await _change(request, mistake, lambda it: it.after(verdict, now_ms()))
    return MistakeVerdict(verdict, returns)


@router.post("/api/learn/mistakes/show", dependencies=[WORKER_JOB])
async def show_mistake(request: Request, body: JsonBody[MistakeId]) -> HintStep:
    """The proof of a safe square. The position then comes back later."""
    mistake = await _own_mistake(request, body.id)
    size = Size(len(mistake.rows[0]), len(mistake.rows), len(mistake.mines))
    hint = await hub_of(request).workers.run(partial(advice.hint, Observation(size, mistake.rows)))
    await _change(request, mistake, lambda it: it.with_slip(now_ms()))
    return hint["steps"][-1]


async def _study(request: Request, room_id: str) -> bool:
    """False if the game is gone, or must wait because it or its board can still be played."""
    hub = hub_of(request)
    try:
        room, entries = await finished_log(request, room_id, GAME)
        room.require_whole_board(None)  # As for a stranger, even if this player has cleared it.
    except (IllegalMoveError, NoSuchRoomError):
        return False
    game = await hub.workers.run(partial(replay.study, GAME, entries, study_game))
    await hub.database.write(
        partial(studied_games.store, player=_player(request), room=room_id, game=game)
    )
    return True


async def _own_mistake(request: Request, mistake_id: str) -> Mistake:
    query = partial(studied_games.find_mistake, player=_player(request), mistake_id=mistake_id)
    if (mistake := await hub_of(request).database.read(query)) is None:
        raise IllegalMoveError(
            "That position is no longer among your mistakes. Reload the page.", "no_such_mistake"
        )
    return mistake


async def _change(
    request: Request, mistake: Mistake, update: Callable[[Mistake], Mistake | None]
) -> bool:
    return await hub_of(request).database.write(
        lambda db: studied_games.change_mistake(db, _player(request), mistake.id, update)
    )


def _player(request: Request) -> str:
    """A visitor with no cookie has nothing stored."""
    return player_of(request) or ""
