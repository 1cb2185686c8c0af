"""Stores a game from a file, for the routes and for `sapper replay`."""

from functools import partial

from sapper.minesweeper.messages import Upload
from sapper.minesweeper.web import uploads
from sapper.minesweeper.web.imports import originals
from sapper.store.database import Database


async def store_game(
    database: Database, read: uploads.Prepared, player: str, *, claim: bool
) -> Upload:
    """Each game has its own transaction, so that other players' moves go in between."""
    original = await database.read(partial(originals.find, read=read, asker=player))
    if original and original.player == player:
        return uploads.answer(read.facts, original.room, "played_here", new=False)
    store = partial(uploads.store, read=read, player=player, claim=claim)
    return await database.write(partial(store, played_here=original is not None))
