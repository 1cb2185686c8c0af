"""The daily board, on running servers whose clock the tests move."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import date, timedelta

import pytest
from sqlalchemy import select

from sapper.minesweeper.sizes import LEVELS
from sapper.minesweeper.web.daily import month, summary, table
from sapper.puzzles import events, rules, state
from sapper.records import results
from sapper.store import backup, tables
from sapper.store.location import locate
from tests.puzzles.test_records import record
from tests.server.test_accounts import copy_of, named, sign_in
from tests.support.client import Client
from tests.support.daily import Clock, ask, clear, win
from tests.support.server import connected

API = "/api/minesweeper/daily"


@pytest.fixture(scope="module")
def clock(tmp_path_factory):
    return Clock(tmp_path_factory.mktemp("clock"))


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def server(request, clock, tmp_path_factory):
    if request.param == "sqlite":
        running = clock.serve(tmp_path_factory.mktemp("daily") / "sapper.db")
    else:
        running = clock.serve(locate(request.getfixturevalue("postgres").new_database()))
    yield running
    running.kill()


@pytest.fixture(autouse=True)
def _new_day(clock):
    clock.next_day(10)


def page(client, **query):
    return client.http.get("/daily", params=query).raise_for_status().text


def listed(client, **query):
    return re.findall(r'href="/minesweeper/([\w-]+)/replay"', page(client, **query))


def streak(client):
    return int(re.search(r'id="streak"[^>]*><b>(\d+)', page(client))[1])


def status(client, **query):
    return re.search(r'id="beginner" data-status="(\w+)"', page(client, **query))[1]


def stored(server, which, **where):
    with connected(server.database) as connection:
        return connection.execute(select(which).filter_by(**where)).all()


def delete_history(client):
    client.http.post("/api/account/delete-history", json={"confirmed": True}).raise_for_status()


def refusal(client, **body):
    answer = client.http.post(API, json={"level": "beginner", **body})
    return answer.status_code, answer.json().get("error")


def test_everyone_has_one_game_on_the_same_board(server, client, clock):
    assert status(client) == "new"
    assert stored(server, tables.daily_boards, day=str(clock.today)) == []
    with ThreadPoolExecutor(3) as tabs:
        (room,) = set(tabs.map(ask, [copy_of(client) for _ in range(3)]))
    assert client.view(room)["status"] == "playing"
    assert client.http.get("/api/history.json").json()[0]["day"] == str(clock.today)
    other = ask(Client(server))
    assert other != room
    assert server.mines(other) == server.mines(room)
    assert win(client, clock, 30) == room
    assert client.view(room)["status"] == "won"
    clock.next_day()
    assert server.mines(ask(client)) != server.mines(room)


def test_a_board_is_secret_until_its_day_ends(client, clock):
    client.play(room := ask(client, "expert"), "give_up")
    assert ask(client, "professional") == room
    assert client.http.get(f"/api/games/{room}/replay").json()["code"] == "board_in_play"
    clock.next_day()
    assert client.http.get(f"/api/games/{room}/replay").status_code == 200


def test_the_table_holds_the_human_wins_that_the_host_has_not_removed(server, client, clock):
    slow, fast = win(client, clock, 60), win(Client(server), clock, 30)
    ask(Client(server))
    with clock.stopped():
        clear(robot := Client(server), ask(robot))
    assert (status(robot), streak(robot)) == ("cleared", 0)
    assert "Unranked: it was faster than a person can play" in page(robot)
    assert listed(client) == [fast, slow]
    assert "Place 2 of 2" in page(client)
    with connected(server.database) as connection:
        assert results.remove_from_rankings(connection, fast)
        assert not results.remove_from_rankings(connection, fast)
    assert listed(client) == [slow]


def test_a_page_of_the_table_also_has_the_readers_own_place(server, clock, monkeypatch):
    rooms = [win(Client(server), clock, seconds) for seconds in (20, 40, 60)]
    (last,) = stored(server, tables.seats, room=rooms[-1])
    monkeypatch.setattr(table, "PAGE_SIZE", 1)
    with connected(server.database) as connection:
        pages = [table.read(connection, clock.today, LEVELS[0], last.player, n) for n in (1, 2, 3)]
    assert [[entry.place for entry in it.entries] for it in pages] == [[1, 3], [2, 3], [3]]
    assert [(it.size, it.has_next) for it in pages] == [(3, True), (3, True), (3, False)]


def test_the_streak_counts_only_boards_cleared_on_their_own_day(client, clock):
    for days_in_a_row in (1, 2):
        win(client, clock, 30)
        assert streak(client) == days_in_a_row
        clock.next_day()
    assert streak(client) == 2
    missed, overnight = str(clock.today), ask(client)
    clock.next_day()
    clear(client, overnight)
    win(client, clock, 90, "intermediate", day=missed)
    assert status(client, day=missed) == "cleared"
    assert listed(client, day=missed) == listed(client, day=missed, level="intermediate") == []
    assert streak(client) == 0


def test_the_first_attempt_counts_through_sign_ins_and_deletions(server, clock):
    (owner, name), early, late = named(server, password=True), Client(server), Client(server)
    first = win(early, clock, 90)
    win(owner, clock, 60)
    win(late, clock, 30)
    for guest in (late, early):
        sign_in(guest, name).raise_for_status()
    assert (ask(owner), listed(owner)) == (first, [first])

    delete_history(owner)
    assert (status(owner), listed(owner), streak(owner)) == ("deleted", [], 0)
    win(guest := Client(server), clock, 20)
    sign_in(guest, name).raise_for_status()
    assert guest.http.post(API, json={"level": "beginner"}).json()["code"] == "attempt_used"
    assert listed(owner) == []

    day = str(clock.today)
    clock.next_day()
    win(owner, clock, 20, day=day)
    assert listed(owner, day=day) == []


def test_a_deletion_keeps_only_the_latest_day_and_only_for_a_week(server, client, clock):
    (seat,) = stored(server, tables.seats, room=win(client, clock, 30))
    clock.next_day()
    win(client, clock, 30)
    delete_history(client)
    (kept,) = stored(server, tables.daily_attempts, player=seat.player)
    assert (kept.day, kept.room, kept.time_ms) == (str(clock.today), None, None)
    clock.next_day(8)
    ask(Client(server))
    assert stored(server, tables.daily_attempts, player=seat.player) == []


def test_a_restored_backup_has_the_same_boards_and_attempts(server, client, clock, tmp_path):
    win(client, clock, 30)
    backup.back_up(server.database, file := tmp_path / "backup.db")
    backup.restore(file, restored := tmp_path / "restored.db")
    for which in (tables.server_secrets, tables.daily_boards, tables.daily_attempts):
        with connected(restored) as connection:
            copied = connection.execute(select(which)).all()
        assert copied
        assert sorted(map(repr, copied)) == sorted(map(repr, stored(server, which)))


def test_two_processes_that_deal_at_once_give_one_game(postgres, clock):
    place = locate(postgres.new_database())
    with ExitStack() as running, ThreadPoolExecutor(2) as tabs:
        clients = []
        for _ in range(2):
            clients.append(Client(clock.serve(place)))
            running.callback(clients[-1].server.kill)
        page(clients[0])
        clients[1].http.cookies.update(clients[0].http.cookies)
        assert len(set(tabs.map(ask, clients))) == 1
        assert len(stored(clients[0].server, tables.shared_boards)) == 1


def test_a_bad_level_day_or_month_is_named(client, clock):
    def back(days):
        return str(clock.today - timedelta(days))

    levels = "The level must be one of: beginner, intermediate, professional."
    assert refusal(client, level="classic") == (400, levels)
    assert refusal(client, day="soon") == (400, "The day must be a date, written as YYYY-MM-DD.")
    assert "has not begun" in refusal(client, day=back(-1))[1]
    assert "go back 365 days" in refusal(client, day=back(366))[1]
    assert refusal(client, day=back(365)) == (201, None)
    for query in ({"day": back(-1)}, {"month": "0001-01"}, {"month": "May"}, {"level": "x"}):
        assert client.http.get("/daily", params=query).status_code == 400
    assert "Previous month" not in page(client, day=back(365))
    assert "Next month" not in page(client)


def test_a_solved_daily_puzzle_is_on_the_calendar_but_not_in_the_streak(db):
    today = date(2026, 3, 9)
    puzzle = state.begin(rules.start_daily(events.Daily("lights", today)))
    record(db, state.apply(puzzle, events.Solved()), 0)
    weeks = month.read(db, "ada", today.replace(day=1), today).weeks
    solved = [(day.date, it.title) for week in weeks for day in week if day for it in day.solved]
    assert solved == [(today, "Lights")]
    assert summary.streak(db, "ada", today) == 0
