"""What a finished game means to its player: bests, a place, averages and the sitting."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from statistics import fmean

from fastapi import APIRouter, HTTPException, Request
from sqlalchemy import Connection

from sapper.core.game import IllegalMoveError
from sapper.minesweeper.measures import MEASURES, values
from sapper.minesweeper.records import RECORDS
from sapper.minesweeper.summary_messages import Place, Sitting, Summary
from sapper.records import history, rankings, tallies
from sapper.records.rows import StoredResult
from sapper.server.context import hub_of, player_of

WINS_AVERAGED, RECENT_WINS = 100, 5

router = APIRouter()


@router.get("/api/games/{room_id}/summary")
async def summary(request: Request, room_id: str) -> Summary:
    """For the player of a finished Minesweeper game. Anyone else gets 404."""
    read = partial(summarise, player=player_of(request) or "", room=room_id)
    return await hub_of(request).database.read(read)


def summarise(connection: Connection, player: str, room: str) -> Summary:
    result = history.result_of(connection, player, room)
    if result is None or result.game != "minesweeper":
        raise HTTPException(404)
    if result.finished_ms is None:
        raise IllegalMoveError("This game must end before it has a summary.", "game_not_over")
    tally = tallies.read(connection, result)
    bests = tally.bests_in_turn("time_ms") if tally else []
    gains = {new["room"]: round(old["value"] - new["value"]) for old, new in pairwise(bests)}
    wins = history.wins_before(connection, result, WINS_AVERAGED)
    return {
        "level": result.level,
        "variant": result.variant,
        "first_win": bool(bests) and bests[0]["room"] == room,
        "new_best": room in gains,
        "best_by_ms": gains.get(room),
        "best": {"time_ms": round(bests[-1]["value"]), "game": bests[-1]["room"]}
        if bests
        else None,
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
    measured = [values(win) for win in wins]
    known = {
        name: [value for it in measured if (value := it[name]) is not None] for name in MEASURES
    }
    return {name: fmean(found) if found else None for name, found in known.items()} if wins else {}


def _sitting(win_times: Sequence[int | None]) -> Sitting:
    times = [time for time in win_times if time is not None]
    return {
        "games": len(win_times),
        "wins": len(times),
        "best_ms": min(times, default=None),
        "recent_mean_ms": round(fmean(times[-RECENT_WINS:])) if times else None,
        "win_times_ms": times,
    }
