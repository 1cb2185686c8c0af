"""What a finished game means to its player: bests, a place, averages and the sitting."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean

from fastapi import APIRouter, HTTPException, Request
from sqlalchemy import Connection, func, select

from sapper.core.game import IllegalMoveError
from sapper.minesweeper.records import RECORDS
from sapper.minesweeper.summary_messages import Place, Sitting, Summary
from sapper.records import history, rankings
from sapper.records.rows import StoredResult, read_results
from sapper.server.context import hub_of, player_of
from sapper.store.tables import results

WINS_AVERAGED, RECENT_WINS = 100, 5

router = APIRouter()


@router.get("/api/games/{room_id}/summary")
async def summary(request: Request, room_id: str) -> Summary:
    read = partial(summarise, player=player_of(request) or "", room=room_id)
    return await hub_of(request).database.read(read)


def summarise(connection: Connection, player: str, room: str) -> Summary:
    result = history.result_of(connection, player, room)
    if result is None or result.game != "minesweeper":
        raise HTTPException(404)
    if result.finished_ms is None:
        raise IllegalMoveError("This game must end before it has a summary.", "game_not_over")
    alike = select(results).filter_by(player=player, game=result.game, level=result.level)
    alike = alike.filter_by(variant=result.variant, unaided=True, tallied=True)
    best = next(read_results(connection, alike.order_by("time_ms").limit(1)), None)
    earlier = alike.where(results.c.finished_ms < result.finished_ms)
    before = connection.scalar(earlier.with_only_columns(func.min(results.c.time_ms)))
    counts = result.unaided and result.tallied
    gain = max(0, before - (result.time_ms or 0)) or None if counts and before else None
    wins = history.wins_before(connection, result, WINS_AVERAGED)
    return {
        "level": result.level,
        "variant": result.variant,
        "first_win": counts and before is None,
        "new_best": gain is not None,
        "best_by_ms": gain,
        "best": {"time_ms": best.time_ms or 0, "game": best.room} if best else None,
        "ranking": _place(connection, result),
        "averages": _averages(wins),
        "averaged_wins": len(wins),
        "sitting": _sitting(history.sitting(connection, result)),
    }


def _place(connection: Connection, result: StoredResult) -> Place | None:
    if not result.ranked:
        return None
    assert RECORDS.rankings is not None
    category, with_imports = RECORDS.rankings.categories_of(result)[0], result.digest is not None
    choice = rankings.Choice(result.game, result.level, category, with_imports=with_imports)
    if (place := rankings.place_of(connection, choice, result)) is None:
        return None
    return {"place": place, "category": category, "with_imports": with_imports}


def _averages(wins: Sequence[StoredResult]) -> dict[str, float | None]:
    known: dict[str, list[float]] = {}
    for win in wins:
        for name, value in {"time_ms": win.time_ms, **RECORDS.export(win)}.items():
            known.setdefault(name, []).extend([value] if isinstance(value, int | float) else [])
    return {name: fmean(values) if values else None for name, values in known.items()}


def _sitting(win_times: Sequence[int | None]) -> Sitting:
    times = [time for time in win_times if time is not None]
    return {
        "games": len(win_times),
        "wins": len(times),
        "best_ms": min(times, default=None),
        "recent_mean_ms": round(fmean(times[-RECENT_WINS:])) if times else None,
        "win_times_ms": times,
    }
