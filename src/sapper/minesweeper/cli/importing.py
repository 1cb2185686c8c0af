"""For `sapper replay --import-for`: adds the games that it reads to a player's history."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from sapper.accounts import accounts, names
from sapper.cli.errors import BadInputError
from sapper.cli.stored import opened
from sapper.minesweeper.messages import FileFacts
from sapper.minesweeper.web import uploads
from sapper.minesweeper.web.imports.storing import store_game
from sapper.rooms.clock import now_ms


@contextmanager
def importer(
    url: str | None, name: str, count: Counter[str]
) -> Iterator[Callable[[bytes, str], list[FileFacts]]]:
    """Gives a function that reads and stores a file. It counts games as "added" or "known"."""
    with opened(url) as database, asyncio.Runner() as runner:
        account = runner.run(database.read(partial(accounts.named, name=names.checked(name))))
        if account is None:
            raise BadInputError(f"No player is called {name!r}.")

        def import_file(data: bytes, file: str) -> list[FileFacts]:
            games = uploads.prepare(data, now_ms(), file)
            for read in games:
                if read.game:
                    stored = runner.run(store_game(database, read, account.id, claim=True))
                    count[
                        "added" if stored["new"] and stored["kept"] == "claimed" else "known"
                    ] += 1
            return [read.facts for read in games]

        yield import_file
