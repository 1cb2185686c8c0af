"""Several processes change the same players at once. Each `Database` stands for one."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from sqlalchemy import select

from sapper.accounts import accounts, attempts, ownership, sessions
from sapper.core.room_log import Occupant
from sapper.records import results
from sapper.store import tables
from sapper.store.database import Database
from sapper.store.queries import identity_version, paths
from tests.records.test_results import imported, store, won
from tests.support.server import connected
from tests.support.stores import contents, open_room, write

PROCESSES = 4


@pytest.fixture
def together(place):
    """Runs `change(connection, process)` so many times in every process."""
    with ExitStack() as stack, ThreadPoolExecutor(PROCESSES) as threads:
        databases = [stack.enter_context(closing(Database(place))) for _ in range(PROCESSES)]

        def run(change, times=1):
            def in_process(n):
                return [write(databases[n], lambda db: change(db, n))[0] for _ in range(times)]

            return [it for answers in threads.map(in_process, range(PROCESSES)) for it in answers]

        yield run


def test_counts_and_limits_hold(together, place):
    assert together(lambda db, _: identity_version.increase(db), 3) == [None] * 12
    assert together(lambda db, _: sessions.end(db, "cookie")) == [None] * 4
    assert sum(together(lambda db, _: attempts.take(db, "ada", "school", 0), 5)) == 10
    with connected(place) as db:
        assert identity_version.read(db) == 16
        open_room(db, "room")
    assert sum(together(lambda db, _: paths.offer(db, "room", [(0, 0, 0)], 10), 5)) == 10
    answers = together(lambda db, n: accounts.set_name(db, f"guest {n}", "Ada"))
    assert sorted(type(it).__name__ for it in answers) == ["AccountError"] * 3 + ["NoneType"]


def test_results_add_up_and_a_file_ranks_once(together, place):
    def play_or_sign_in(db, n):
        if n == 0:
            return ownership.move(db, Occupant("guest"), Occupant("ada"))
        return store(db, "ada" if n > 1 else "guest", won(30 + n)) and None

    assert together(play_or_sign_in, 8) == [None] * 32
    together(lambda db, n: store(db, f"copier {n}", imported("one file")))
    before = contents(place)
    with connected(place) as db:
        files = select(tables.results.c.ranked).filter_by(digest="one file")
        assert db.scalars(files).all().count(True) == 1
        for player in ("ada", "guest"):
            results.recount(db, player)
    after = contents(place)
    assert sum(tally.played for tally in before["tallies"]) == 24, "an import is no game played"
    assert (before["tallies"], before["standings"]) == (after["tallies"], after["standings"])


def test_text_sorts_by_its_bytes_and_has_no_set_length(db):
    players = ["Zoe", "a b", "a-c", "ab", "z" * 40, "é"]
    for n, player in enumerate(reversed(players)):
        open_room(db, f"room {n}", player)
    assert db.scalars(select(tables.seats.c.player).order_by("player")).all() == players
