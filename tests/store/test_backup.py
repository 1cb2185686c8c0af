import os
import shutil
import threading
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path

import pytest
from sqlalchemy import inspect

from sapper.store.backup import back_up, restore
from sapper.store.database import Database
from sapper.store.errors import StoreError
from sapper.store.setup import schema
from tests.support.command import refusal, sapper
from tests.support.server import address, connected
from tests.support.stores import UNUSABLE, contents, execute, fill, move, open_room, write

STORED = Path(__file__).parents[1] / "stored"


def test_the_commands_carry_every_row_there_and_back(place, tmp_path):
    laptop = Path(shutil.copy(STORED / "0005-puzzles.db", tmp_path / "my laptop?#%.db"))
    copy, database = tmp_path / "copy.db", f"--database={address(place)}"
    Database(place).close()  # A database that nobody has used is empty.
    status, said, _ = sapper("restore", laptop, database)
    assert (status, "Restored" in said, "open-sesame" in said) == (0, True, False)
    assert sapper("backup", copy, database)[0] == 0
    assert os.name == "nt" or copy.stat().st_mode & 0o777 == 0o600
    Database(laptop).close()
    assert contents(copy) == contents(place) == contents(laptop.rename(tmp_path / "laptop.db"))
    before = copy.read_bytes()
    assert "never replaces" in refusal("backup", copy, database)
    with pytest.raises(StoreError, match="not empty"):
        restore(copy, place)
    assert (copy.read_bytes(), contents(place)) == (before, contents(copy))


def test_an_odd_file_name_is_taken_as_typed_or_refused_in_a_sentence(tmp_path):
    fill(tmp_path / "~live.db", 0)
    assert sapper("backup", "~monday.db", "--database=sqlite:///~live.db", cwd=tmp_path)[0] == 0
    assert len(contents(tmp_path / "~monday.db")["rooms"]) == 1
    too_long = address(tmp_path / ("x" * 300))
    assert "no database at" in refusal("rankings", "remove", "a", "--database", too_long)


def test_a_backup_is_of_one_moment_while_games_begin(place, tmp_path):
    enough = threading.Event()

    def play(database):
        for n in count():
            write(database, partial(open_room, room=f"room {n}"))
            if enough.is_set():
                return

    with closing(Database(fill(place, 1200, 10))) as database:
        (player := threading.Thread(target=play, args=[database])).start()
        try:
            games = back_up(place, tmp_path / "copy.db")
        finally:
            enough.set()
            player.join()
    saved = contents(tmp_path / "copy.db")
    assert len(saved["rooms"]) == len(saved["seats"]) == len(saved["log"]) - 1200 == games


def test_moves_still_in_the_write_ahead_log_are_restored_and_the_source_is_kept(place, tmp_path):
    with closing(Database(fill(tmp_path / "live.db", 0))) as database:
        write(database, move("room", 1))
        left = [
            Path(shutil.copy(tmp_path / f"live.db{it}", tmp_path / f"crashed.db{it}"))
            for it in ("", "-wal")
        ]
    before = [file.read_bytes() for file in left]
    restore(left[0], place)
    assert len(contents(place)["log"]) == 2
    assert [file.read_bytes() for file in left] == before


def test_a_backup_migrates_nothing(place, tmp_path):
    with connected(place) as connection:
        schema.migrate(connection, "0002")
        open_room(connection, "room")
    assert back_up(place, tmp_path / "copy.db") == 1
    for database in (place, tmp_path / "copy.db"):
        with connected(database) as connection:
            assert schema.revision(connection) == "0002"


def test_a_restore_that_fails_late_leaves_nothing(place, tmp_path):
    file = fill(tmp_path / "backup.db", 600, 1)
    execute(file, "UPDATE log SET room = 'nowhere' WHERE seq = 600")
    with pytest.raises(StoreError, match=r"(?i)foreign key"):
        restore(file, place)
    with connected(place) as connection:
        assert inspect(connection).get_table_names() == []


@pytest.mark.parametrize("kind", UNUSABLE)
def test_an_unusable_file_is_not_copied_from_nor_restored_into(tmp_path, kind):
    make, cause = UNUSABLE[kind]
    make(bad := tmp_path / "bad.db")
    good, new, before = fill(tmp_path / "good.db", 0), tmp_path / "new.db", bad.read_bytes()
    for copy, source, target in (back_up, bad, new), (restore, bad, new), (restore, good, bad):
        with pytest.raises(StoreError, match=f"^Cannot [a-z ]+ \\S+bad.db: [^:]*{cause}"):
            copy(source, target)
    assert (bad.read_bytes(), set(tmp_path.iterdir())) == (before, {good, bad})
