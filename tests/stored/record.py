"""Records a database as this version writes it: python -m tests.stored.record NAME

Run it once for each new format. A released file is never written again. Beside NAME.db,
NAME.json holds the rooms' views, and NAME.answers.json what the routes told one player.
"""

import asyncio
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sapper.store.database import Database
from tests.stored.answers import ANSWERS
from tests.stored.record_player import record_player
from tests.stored.record_rooms import record_rooms
from tests.support.daily import Clock


def record(file):
    if file.exists():
        sys.exit(f"{file.name} is already recorded.")
    with TemporaryDirectory() as folder:
        draft, clock = Path(folder, file.name), Clock(Path(folder))
        # The player comes first, because a server years ahead would end the rooms' timed games.
        server = clock.serve(draft)
        try:
            answers = record_player(server, clock)
        finally:
            server.kill()
        with closing(Database(draft)) as database:
            views = asyncio.run(record_rooms(database))
        with closing(sqlite3.connect(draft)) as connection:
            connection.execute("VACUUM INTO ?", [str(file)])
    for suffix, content in (".json", views), (ANSWERS, answers):
        file.with_suffix(suffix).write_text(json.dumps(content, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    record(Path(__file__).with_name(f"{sys.argv[1]}.db"))
