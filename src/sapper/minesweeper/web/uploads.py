"""Reads uploaded Minesweeper files, in a worker that need not load the routes, and stores them."""

import gc
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from sapper.core.room_log import Entry
from sapper.core.scores import UNDATED
from sapper.minesweeper import events as ev
from sapper.minesweeper import stats
from sapper.minesweeper.contest import layout_key
from sapper.minesweeper.formats.recording import ReplayError
from sapper.minesweeper.formats.replay import Replay, describe, facts, read_games
from sapper.minesweeper.messages import FileFacts, Kept, Upload
from sapper.minesweeper.state import State, apply
from sapper.records.rows import StoredResult
from sapper.rooms.imports import Import
from sapper.rooms.match.events import to_stored
from sapper.solver.layout import Layout
from sapper.store.queries import log, paths, shared_boards

GAME = "minesweeper"


@dataclass(frozen=True, slots=True)
class Prepared:
    facts: FileFacts
    layout: Layout
    game: Import | None = None
    """None for a bare layout, as is `end`."""
    end: State | None = None


def prepare(data: bytes, now_ms: int, name: str = "") -> list[Prepared]:
    """A file's games. Their logs end now, and their results are dated as the file says."""
    return [
        Prepared(facts(it), it) if isinstance(it, Layout) else _prepare(it.ending_at(now_ms))
        for it in read_games(data, name)
    ]


def prepare_each(files: Sequence[tuple[str, bytes]], now_ms: int) -> list[list[Prepared] | str]:
    """For each named file, its games, or the sentence that says why it cannot be read."""
    outcomes: list[list[Prepared] | str] = []
    gc.disable()  # Each file makes thousands of tuples, and scanning them takes 30% of the time.
    try:
        for name, data in files:
            try:
                outcomes.append(prepare(data, now_ms, name))
            except ReplayError as error:
                outcomes.append(error.sentence)
    finally:
        gc.enable()
    return outcomes


def store(
    connection: Connection, read: Prepared, player: str, *, claim: bool, played_here: bool
) -> Upload:
    """A game that was played here, or on a layout that a race or a day used, counts for nothing."""
    game, end = read.game, read.end
    assert game is not None
    assert end is not None
    if shared_boards.secret_until_ms(connection, layout_key(read.layout)) is not None:
        shared = ev.Unranked("shared")
        first = replace(game.first, events=[*game.first.events, to_stored(shared)])
        game = replace(game, first=first, result=_result(apply(end, shared), game.last.at_ms))
    if played_here:
        game = replace(game, result=None)
    room, new, claimed = game.store(connection, player, claim=claim)
    kept: Kept = "claimed" if claimed else "played_here" if played_here else "watched"
    return answer(read.facts, room, kept, new=new)


def answer(found: FileFacts, room: str, kept: Kept, *, new: bool) -> Upload:
    address, summary = f"/{GAME}/{room}/replay", describe(found)
    return {**found, "id": room, "address": address, "new": new, "summary": summary, "kept": kept}


def _prepare(replay: Replay) -> Prepared:
    first, *middle, last = [
        Entry(seq, at_ms, [to_stored(event) for event in events], seat=0 if seq else None)
        for seq, (at_ms, events) in enumerate(replay.steps)
    ]
    end = apply(replay.end, replay.origin)
    path, result = paths.pack(replay.path), _result(end, last.at_ms)
    game = Import(GAME, replay.origin.digest, first, log.encode(middle), last, path, result)
    return Prepared(facts(replay), replay.layout, game, end)


def _result(end: State, now_ms: int) -> StoredResult:
    score = stats.score(end)
    assert score is not None
    assert end.imported is not None
    if (begun_ms := end.imported.played_ms) is None:
        begun_ms, score = now_ms, replace(score, measures={**score.measures, UNDATED: True})
    return StoredResult(
        **vars(score),
        room="",
        player="",
        game=GAME,
        begun_ms=begun_ms,
        finished_ms=min(begun_ms + end.elapsed_ms, now_ms),
        ranked=not score.unranked,
    )
