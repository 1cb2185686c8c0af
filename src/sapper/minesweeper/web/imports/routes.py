"""The page `/replays`, and the routes that take files and say whose they are."""

from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from sapper.catalog import GAMES
from sapper.core import chance
from sapper.core.codec import MalformedError
from sapper.core.i18n import tr
from sapper.core.room_log import Occupant
from sapper.minesweeper.formats.recording import MAX_BYTES, ReplayError
from sapper.minesweeper.formats.replay import SUFFIXES, describe, game_on, reader_for
from sapper.minesweeper.messages import GamesChanged, NameInFiles, ReadFile, Upload
from sapper.minesweeper.web import uploads
from sapper.minesweeper.web.imports import owners
from sapper.minesweeper.web.imports.storing import store_game
from sapper.records import results
from sapper.rooms import watched
from sapper.rooms.clock import now_ms
from sapper.server.context import hub_of, player_of
from sapper.server.cookies import ensure_player
from sapper.server.gate.admission import WORKER_JOB, admit_imports, admit_new_game
from sapper.server.gate.limits import BATCH_FILES
from sapper.server.render import page, render
from sapper.server.validation import FileBody, JsonBody

router = APIRouter()


@dataclass(frozen=True, slots=True)
class WhichImports:
    """One game, or all whose files give this player's name. With neither, all the player's."""

    id: str | None = None
    name: str | None = None

    def includes(self, file: owners.StoredFile) -> bool:
        return self.id in (None, file.room) and self.name in (None, file.name)


@page(router, "/replays")
async def upload_page(request: Request) -> Response:
    values = {
        "most": MAX_BYTES,
        "batch": BATCH_FILES,
        "suffixes": SUFFIXES,
        "days": watched.KEPT_DAYS,
    }
    response = render(request, "minesweeper/replays.html", values)
    ensure_player(request, response)
    return response


@router.post("/api/replays", dependencies=[WORKER_JOB])
async def upload(
    request: Request, response: Response, name: str = "", watch: bool = False, data: FileBody = b""
) -> Upload:
    """The body is one replay or layout file, and `name` is the file's name.

    With `watch=1`, the game stays out of the player's history. Every game of a set is stored,
    and the answer is about the first.
    """
    hub = hub_of(request)
    await admit_imports(request, 1)
    try:
        reader_for(data, name)  # Refuses an unknown format without waiting for a worker.
        read, *others = await hub.workers.run(partial(uploads.prepare, data, now_ms()))
    except ReplayError as error:
        raise MalformedError(error.sentence) from None
    player = ensure_player(request, response)
    if read.game:
        first = await store_game(hub.database, read, player, claim=not watch)
        for other in others:
            await admit_imports(request, 1)
            await store_game(hub.database, other, player, claim=not watch)
        return first
    await admit_new_game(request)
    start = game_on(read.layout, chance.new_secret())
    room = await hub.create_from(GAMES[uploads.GAME], start, [Occupant(player)])
    started = uploads.answer(read.facts, room.header.id, "claimed", new=True)
    return {**started, "address": room.address}


@router.post("/api/replays/batch", dependencies=[WORKER_JOB])
async def upload_batch(
    request: Request,
    response: Response,
    size: Annotated[tuple[int, ...], Query()] = (),
    name: Annotated[tuple[str, ...], Query()] = (),
    data: FileBody = b"",
) -> list[ReadFile]:
    """The body is several files end to end, with a `size` and perhaps a `name` for each.

    A game is only watched, unless its file gives a name that the player has claimed.
    """
    if not 0 < len(size) <= BATCH_FILES:
        raise MalformedError(
            tr("A batch must give the size of each of its 1 to {most} files.", most=BATCH_FILES)
        )
    if min(size) < 0 or sum(size) != len(data):
        raise MalformedError(tr("The sizes of a batch's files must add up to that of its body."))
    await admit_imports(request, len(size))
    hub, player = hub_of(request), ensure_player(request, response)
    parts = [data[start:end] for start, end in pairwise(accumulate(size, initial=0))]
    files = list(zip([*name, *[""] * len(parts)], parts, strict=False))
    outcomes = await hub.workers.run(partial(uploads.prepare_each, files, now_ms()))
    own = await hub.database.read(partial(owners.own_names, player=player))
    answers: list[ReadFile] = []
    for games in outcomes:
        file: ReadFile = {"games": [], "layout": None, "error": None}
        answers.append(file)
        if isinstance(games, str):
            file["error"] = games
            continue
        for number, read in enumerate(games):
            if number:  # Each further game of a set counts as a file.
                await admit_imports(request, 1)
            if read.game:
                claim = read.facts["player"] in own
                file["games"].append(await store_game(hub.database, read, player, claim=claim))
            else:
                file["layout"] = describe(read.facts)
    return answers


@router.get("/api/replays/names")
async def names_in_files(request: Request) -> list[NameInFiles]:
    """The players that the asker's imported and watched files name."""
    if (player := player_of(request)) is None:
        return []
    return await hub_of(request).database.read(partial(owners.names, player=player))


@router.post("/api/replays/claim")
async def claim(request: Request, response: Response, body: JsonBody[WhichImports]) -> GamesChanged:
    """Puts watched games into the player's history. A name is remembered for later batches."""
    database, player = hub_of(request).database, ensure_player(request, response)
    find = partial(owners.stored_files, player=player)
    if body.name and not body.id:
        if not any(map(body.includes, await database.read(find))):
            raise MalformedError(tr("None of your files gives that player's name."))
        await database.write(partial(owners.remember, player=player, name=body.name))
    rooms = [it.room for it in await database.read(find) if body.includes(it) and not it.claimed]
    return {"games": await owners.change_in_batches(database, watched.claim, player, rooms)}


@router.post("/api/replays/disown")
async def disown(
    request: Request, response: Response, body: JsonBody[WhichImports]
) -> GamesChanged:
    """Takes imports out of the player's history, so that they are only watched."""
    database, player = hub_of(request).database, ensure_player(request, response)
    if not body.id:
        await database.write(partial(owners.forget, player=player, name=body.name))
    files = await database.read(partial(owners.stored_files, player=player))
    rooms = [it.room for it in files if body.includes(it) and it.claimed]
    changed = await owners.change_in_batches(database, watched.disown, player, rooms)
    # Also when nothing changed, so that asking again completes a call that a crash cut short.
    await database.write(partial(results.recount, player=player))
    return {"games": changed}
