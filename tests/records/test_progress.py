import asyncio
from contextlib import closing

from sapper.accounts import deletion, ownership
from sapper.core.room_log import Occupant
from sapper.minesweeper.web.school import progress as school
from sapper.records import progress
from sapper.store.database import Database
from tests.support.server import connected


def test_a_sign_in_keeps_every_lesson_the_better_score_and_the_later_value(db):
    for player, lesson, score, at_ms in (("ada", "full", 12, 1), ("guest", "1-1", 9, 2)):
        school.mark_lesson_done(db, player, "numbers")
        school.mark_lesson_done(db, player, lesson)
        progress.write(db, player, school.GAME, school.BEST_RUN, score, at_ms)
        progress.write(db, player, school.GAME, "run", {"of": player}, at_ms)
    ownership.move(db, Occupant("guest"), Occupant("ada"))
    assert school.lessons_done(db, "ada") == {"numbers", "full", "1-1"}
    assert school.best_run(db, "ada") == 12
    assert school.read(db, "ada", "run") == {"of": "guest"}
    assert school.read_all(db, "guest", "") == {}


def test_the_export_has_the_best_score_but_not_a_run_under_way(db):
    assert [school.record_run(db, "ada", score) for score in (5, 3, 8)] == [5, 5, 8]
    school.change(db, "ada", "run", lambda _: {"answer": 1})
    assert progress.export(db, "ada") == {"minesweeper": {"best-run": 8}}


def test_progress_is_deleted_with_the_history(place):
    with closing(Database(place)) as database:
        with connected(place) as db:
            for player in ("ada", "bo"):
                school.mark_lesson_done(db, player, "full")
        asyncio.run(deletion.delete_history(database, "ada"))
    with connected(place) as db:
        assert [school.lessons_done(db, it) for it in ("ada", "bo")] == [set(), {"full"}]
