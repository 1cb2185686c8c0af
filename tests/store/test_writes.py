"""Every write counts once, whatever becomes of its batch, its connection or the disk."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import psycopg
import pytest
from sqlalchemy import event

from sapper.store import database as opened
from sapper.store import locks
from sapper.store.database import Database
from sapper.store.driver import writer
from sapper.store.errors import ConflictError, StoreError
from sapper.store.location import locate
from sapper.store.queries import log
from sapper.store.setup import files
from tests.support.stores import UNUSABLE, fill, move, open_room, write


def seqs(database):
    return [entry.seq for entry in asyncio.run(database.read(partial(log.entries, room="room")))]


@pytest.fixture
def shared(postgres):
    with closing(Database(fill(locate(postgres.new_database()), 0))) as database:
        yield database


def test_one_bad_write_fails_no_other_of_its_batch(place):
    with closing(Database(fill(place, 0))) as database:
        answers = write(database, *(move("room", seq) for seq in (1, 2, 3, 2, 4)), lambda _: 1 / 0)
        failed = {n: type(answer) for n, answer in enumerate(answers) if answer}
        assert failed == {3: ConflictError, 5: ZeroDivisionError}
        assert seqs(database) == [0, 1, 2, 3, 4]


def test_a_batch_of_moves_is_one_statement_which_later_reads_see(shared):
    queued, statements = threading.Event(), []

    def count(connection):
        event.listen(connection, "before_cursor_execute", lambda *it: statements.append(it[2]))

    async def write_together(*changes):
        shared._writer.submit(lambda _: queued.wait())
        done = [shared._writer.submit(change) for change in changes]
        queued.set()
        return await done[-1]

    changes = count, *(move("room", n) for n in range(1, 101)), partial(log.entries, room="room")
    assert len(asyncio.run(write_together(*changes))) == 101
    assert [statement.split()[0] for statement in statements] == ["INSERT", "SELECT"]


@pytest.mark.parametrize("arrives", [True, False])
def test_a_commit_whose_answer_is_lost_counts_once(shared, monkeypatch, arrives):
    def lose_the_answer(connection):
        monkeypatch.undo()
        if arrives:
            connection.commit()
        connection.close()
        raise psycopg.OperationalError("the connection is lost")

    monkeypatch.setattr(psycopg.Connection, "commit", lose_the_answer)
    assert write(shared, lambda connection: move("room", 1)(connection) or "done") == ["done"]
    assert seqs(shared) == [0, 1]


def test_reads_and_writes_fail_clearly_in_an_outage_and_go_on_after(postgres, shared, monkeypatch):
    assert seqs(shared) == [0]
    postgres.stop("immediate")
    try:
        with monkeypatch.context() as hurried:
            hurried.setattr(writer, "RETRY_SECONDS", 0.1)
            hurried.setattr(opened, "READ_RETRY_SECONDS", 0.1)
            assert "cannot be reached" in str(write(shared, move("room", 1))[0])
            with pytest.raises(StoreError, match="cannot be reached"):
                seqs(shared)
        waiting = ThreadPoolExecutor().submit(write, shared, move("room", 1))
    finally:
        postgres.start()
    assert (waiting.result(), seqs(shared)) == ([None], [0, 1])


def test_a_deadlock_passes(shared):
    both_hold_one = threading.Barrier(2)

    def crossing(first, second):
        meetings = [both_hold_one.wait]

        def change(connection):
            locks.hold(connection, first)
            if meetings:
                meetings.pop()()
            locks.hold(connection, second)

        return change

    with closing(Database(shared.url)) as second:
        one = ThreadPoolExecutor().submit(write, shared, crossing("room", "other"))
        assert write(second, crossing("other", "room")) == one.result() == [None]


def test_damage_met_in_play_stops_all_writing(tmp_path, monkeypatch):
    UNUSABLE["bad page"][0](file := tmp_path / "sapper.db")
    before = file.read_bytes()
    monkeypatch.setattr(files, "CHECKED_AT_START_BYTES", 0)
    with closing(Database(file)) as database:
        with pytest.raises(StoreError, match="damaged"):
            seqs(database)
        assert "damaged" in str(write(database, partial(open_room, room="other"))[0])
    assert file.read_bytes() == before


def test_a_file_with_no_room_refuses_writes_until_it_has_some(tmp_path):
    def allow(pages):
        return lambda connection: connection.exec_driver_sql(f"PRAGMA max_page_count={pages}").all()

    with closing(Database(fill(tmp_path / "sapper.db", 0))) as database:
        write(database, allow(1))
        assert "the disk is full" in str(write(database, move("room", 1, 100_000))[0])
        write(database, allow(1000))
        assert (write(database, move("room", 1, 100_000)), seqs(database)) == ([None], [0, 1])


def test_nobody_waits_for_ever_on_a_silent_postgresql(shared, monkeypatch):
    monkeypatch.setattr(opened, "TIMEOUT_SECONDS", 0.05)
    [answer] = write(shared, lambda connection: connection.exec_driver_sql("SELECT pg_sleep(0.5)"))
    assert "may or may not be saved" in str(answer)
