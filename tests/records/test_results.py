import csv
import io
import random
import shutil
from contextlib import closing
from dataclasses import replace
from functools import cache, reduce
from pathlib import Path

import pytest
from sqlalchemy import select
from starlette.testclient import TestClient

from sapper.catalog import GAMES
from sapper.core.game import Result
from sapper.core.room_log import Entry, Header, Occupant
from sapper.core.scores import Rankings, Records, Score, coded
from sapper.minesweeper import events as ev
from sapper.minesweeper import rules, stats
from sapper.minesweeper.state import apply, begin
from sapper.records import history, rankings, results
from sapper.records.rows import explain
from sapper.rooms import codes
from sapper.rooms.clock import now_ms
from sapper.server.app import create_app
from sapper.server.context import Site
from sapper.server.routes import records as routes
from sapper.store import tables
from sapper.store.backup import restore
from sapper.store.database import Database
from sapper.store.queries import log
from tests.support.command import refusal, sapper
from tests.support.play import Play
from tests.support.server import Server, address, connected

DAY_MS = 24 * 3600 * 1000


def after(state, *commands, at_ms=0):
    for command in commands:
        state = reduce(apply, rules.decide(state, command, at_ms), state)
    return state


def begun(size="classic", **options):
    first, *rest = rules.start(ev.Options(size, **options), b"seed")
    return after(reduce(apply, rest, begin(first)), ev.Open((0, 0)))


def cleared(state):
    for row, col in state.size.grid:
        if state.rows[row][col] == "H" and (row, col) not in state.layout.mines:
            state = after(state, ev.Open((row, col)), at_ms=60_000)
    return state


@cache
def won(seconds=60, size="classic", **changes):
    return replace(cleared(begun(size)), elapsed_ms=int(seconds * 1000), **changes)


def imported(digest, mode="classic"):
    return won(20, imported=ev.Imported("Arbiter", "Ada", digest, mode))


def room_for(db, *seats, game="minesweeper"):
    header = Header(codes.new_id(), game, seats)
    log.create(db, header, Entry(0, 0, []), None)
    return header.id


def store(db, player, state, at_ms=None, room=None):
    room = room or room_for(db, Occupant(player))
    result = Result(0 if state.status == "won" else None) if state.over else None
    results.record(db, room, state, result, now_ms() if at_ms is None else at_ms)
    return room


def table(db, level="classic", category="general", game="minesweeper", **choice):
    entries, _ = rankings.page(db, rankings.Choice(game, level, category, **choice), None)
    return [(entry.games[0].player, entry.time_ms / 1000) for entry in entries]


def totals(db, player):
    tallies = history.profile(db, player, 1).tallies
    return [(it.level, it.played, it.won, it.streak) for it in tallies]


def test_a_loss_is_measured_by_the_part_that_was_solved():
    # One opening, and three numbers outside it, in the corner behind the mines.
    state = begin(ev.Started(5, 2, 2, "safe", False, "00"))
    state = apply(state, ev.Dealt(((0, 3), (0, 4)), (0, 0)))
    state = after(state, ev.Open((0, 0)), ev.Mark((0, 3), "F"), ev.Chord((0, 2)), ev.Open((0, 0)))
    assert stats.report(state) is None
    report = stats.report(after(state, ev.Open((0, 4)), at_ms=4000))
    names = "time_ms bbbv solved_bbbv left_clicks right_clicks chords bbbv_per_second efficiency"
    assert [report[name] for name in names.split()] == [4000, 3, 2, 3, 1, 1, 0.5, 0.4]
    assert (report["estimated_ms"], report["unranked"]) == (6000, "it was lost")


def test_a_win_says_why_it_does_not_rank():
    paused = cleared(after(begun(), ev.Pause(), ev.Resume()))
    mine = min(begun().layout.mines)
    undone = cleared(after(begun(), ev.Open(mine), ev.Undo()))
    easy = apply(begin(begun().setup), ev.Dealt(tuple((7, c) for c in range(8)), (0, 0)))
    easy = replace(after(easy, ev.Open((0, 0))), status="won")
    assert stats.score(won()).unranked == []
    assert stats.score(undone).outcome == "undone"
    assert not stats.score(easy).unaided, "one lucky click would be a best for good"
    for state, why in (
        (paused, "paused"),
        (undone, "taken back"),
        (easy, "minimum of 2"),
        (won(0.3), "faster than a person"),
        (won(9, "expert"), "faster than a person"),
        (won(60, "10x10/10"), "custom"),
        (cleared(begun(first_click="opening")), "opening"),
        (imported("a", "cheat"), "cheat"),
    ):
        assert why in explain("minesweeper", stats.score(state).unranked)
    assert stats.score(easy).unranked == [coded("low_bbbv", minimum=2)]


def test_each_table_holds_each_player_s_best(db):
    store(db, "ada", won(30))
    store(db, "ada", won(20, flagged=True))
    store(db, "ada", won(40))
    store(db, "bo", won(10), now_ms() - 40 * DAY_MS)
    store(db, "bo", won(25))
    store(db, "cy", won(5, setup=replace(won().setup, no_guess=True)))
    assert table(db) == [("bo", 10), ("ada", 20)]
    assert table(db, period="today") == table(db, period="month") == [("ada", 20), ("bo", 25)]
    assert table(db, category="nf") == [("bo", 10), ("ada", 30)]
    assert table(db, category="no-guess") == [("cy", 5)]


def bests(db, player):
    return {it.level: it.bests["time_ms"]["value"] for it in history.profile(db, player, 1).tallies}


@pytest.mark.player_check
def test_neither_a_quick_loss_nor_an_undone_death_sets_a_best_time(db):
    mine = ev.Open(min(begun().layout.mines))
    store(db, "ada", after(begun(), mine, ev.GiveUp(), at_ms=2000), 1)
    store(db, "ada", won(40))
    assert (table(db), bests(db, "ada")) == ([("ada", 40)], {"classic": 40_000})
    assert totals(db, "ada") == [("classic", 2, 1, 1)]
    store(db, "ada", replace(cleared(after(begun(), mine, ev.Undo())), elapsed_ms=20_000))
    assert (table(db), bests(db, "ada")) == ([("ada", 40)], {"classic": 40_000})


@pytest.mark.player_check
def test_boards_that_share_a_size_or_a_count_keep_records_apart(db):
    for seconds, size in ((30, "8x8/10"), (20, "9x9/10"), (50, "9x9/35")):
        store(db, "ada", won(seconds, size))
    assert bests(db, "ada") == {"classic": 30_000, "beginner": 20_000, "beginner-dense": 50_000}
    for level, best_ms in bests(db, "ada").items():
        assert table(db, level) == [("ada", best_ms / 1000)]


@pytest.mark.player_check
def test_the_time_of_a_pause_is_not_counted():
    paused = after(begun(), ev.Pause(), at_ms=5000)
    resumed = after(paused, ev.Resume(), at_ms=25_000)
    assert (resumed.rows, resumed.elapsed_ms) == (begun().rows, 5000)
    assert cleared(resumed).elapsed_ms == 40_000


def test_a_sum_needs_three_levels_and_a_tie_goes_to_the_hardest(db):
    for player, times in {"ada": (10, 30, 70), "bo": (10, 40, 60), "cy": (5, 20)}.items():
        for size, seconds in zip(("classic", "intermediate", "expert"), times, strict=False):
            store(db, player, won(seconds, size))
    assert table(db, "sum") == [("bo", 110), ("ada", 110)]


@pytest.fixture
def store_other(monkeypatch):
    """Stores a win in a second ranked game, whose names for things are Minesweeper's too."""
    declared = Rankings(
        levels={"beginner": "Easy"},
        categories={"general": "All"},
        categories_of=lambda _: ["general"],
    )
    changes = {"score": lambda score: score, "records": Records(rankings=declared)}
    monkeypatch.setitem(GAMES, "puzzles", replace(GAMES["puzzles"], **changes))
    monkeypatch.setitem(routes.RANKED, "puzzles", declared)

    def store_win(db, player, time_ms, **more):
        room = room_for(db, Occupant(player), game="puzzles")
        score = Score("beginner", "won", time_ms=time_ms, unaided=True, **more)
        results.record(db, room, score, Result(0), now_ms())

    return store_win


def test_a_second_game_with_a_level_of_the_same_name_has_its_own_records(db, store_other):
    store(db, "ada", won(30, "beginner"))
    store_other(db, "ada", 2000)
    store_other(db, "bo", 1000)
    for _ in ("as counted", "as counted again"):
        assert table(db, "beginner") == [("ada", 30)]
        assert table(db, "beginner", game="puzzles") == [("bo", 1), ("ada", 2)]
        own, _other = history.profile(db, "ada", 1).tallies
        assert (own.game, own.played, own.bests["time_ms"]["value"]) == ("minesweeper", 1, 30_000)
        assert [win.time_ms for win in history.latest_wins(db, own, 10)] == [30_000]
        results.recount(db, "ada")


def test_a_second_game_s_ranking_needs_no_template_of_its_own(tmp_path, store_other):
    with closing(Database(tmp_path / "sapper.db")) as database:
        with connected(tmp_path / "sapper.db") as db:
            store(db, "ada", won(30, "beginner"))
            store_other(db, "bo", 1234)
        http = TestClient(create_app(database, Site()), "http://127.0.0.1")
        first, second = (http.get(f"/rankings?{query}").text for query in ("", "game=puzzles"))
    assert (">30.000<" in first, ">1.234<" in first, "3BV" in first) == (True, False, True)
    assert (">30.000<" in second, ">1.234<" in second, "3BV" in second) == (False, True, False)


def test_an_untallied_game_is_only_in_the_history(db, store_other):
    store_other(db, "ada", 1000, tallied=False)
    for _ in ("as counted", "as counted again"):
        assert (totals(db, "ada"), table(db, "beginner", game="puzzles")) == ([], [])
        [row] = history.export(db, "ada")
        assert (row["time_ms"], row["ranked"], row["nf"], row["bbbv"]) == (1000, False, False, None)
        results.recount(db, "ada")


def test_a_file_counts_once_and_only_behind_the_filter(db):
    for player in ("ada", "ada", "bo"):
        store(db, player, imported("a"))
    assert (table(db), table(db, with_imports=True)) == ([], [("ada", 20)])
    results.transfer(db, "ada", "bo")
    assert table(db, with_imports=True) == [("bo", 20)]
    assert (totals(db, "ada"), totals(db, "bo")) == ([], [("classic", 0, 0, 0)])


def test_a_game_walked_away_from_is_lost_until_it_is_won(db):
    store(db, "ada", won(), 1)
    left = store(db, "ada", begun(), 2)
    store(db, "ada", won(), 3)
    assert totals(db, "ada") == [("classic", 3, 2, 1)]
    assert history.export(db, "ada")[1]["bbbv"] is None
    store(db, "ada", won(), 4, left)
    assert totals(db, "ada") == [("classic", 3, 3, 3)]


def test_running_totals_equal_a_count_from_nothing(db):
    chooser, playing = random.Random(1), []
    for n in range(150):
        at_ms = now_ms() - chooser.choice((0, 0, 0, 40 * DAY_MS))
        if playing and chooser.random() < 0.5:
            room = playing.pop(chooser.choice((0, -1, -1)))
            win = replace(won(), elapsed_ms=90_000 - n * 7 % 150, flagged=n % 2 == 0)
            store(db, "ada", chooser.choice((win, after(begun(), ev.Abandon()))), at_ms, room)
        else:
            playing.append(store(db, "ada", begun(), at_ms))

    def derived():
        return [
            db.execute(select(it).order_by(*it.primary_key)).all()
            for it in (tables.tallies, tables.standings)
        ]

    running = derived()
    results.recount(db, "ada")
    assert derived() == running


def test_an_opponent_keeps_the_result_of_a_forgotten_player(db):
    ada, bo = Occupant("ada"), Occupant("bo")
    for seats in ((ada, bo), (Occupant(computer="hard"), bo), (bo, bo)):
        results.record(db, room_for(db, *seats, game="flags"), Play("flags").state, Result(1), 5)
    store(db, "ada", won())
    results.delete(db, "ada", db.scalars(select(tables.rooms.c.id)).all())
    results.recount(db, "ada")
    assert (totals(db, "ada"), table(db), history.export(db, "ada")) == ([], [], [])
    assert totals(db, "bo") == [("both seats", 1, 0, 0), ("friend", 1, 1, 1), ("hard", 1, 1, 1)]


def test_no_exported_cell_is_a_formula():
    [_, row] = csv.reader(io.StringIO(history.as_csv([{"level": "=1+1", "unranked": "@A1"}])))
    assert [cell for cell in row if cell] == ["'=1+1", "'@A1"]


def test_the_host_removes_an_entry_and_the_next_best_takes_its_place(place):
    url = address(place)
    Database(place).close()
    with connected(place) as db:
        store(db, "ada", won(30))
        room = store(db, "ada", won(20))
    link = f"http://127.0.0.1:7277/minesweeper/{room}/replay"
    assert sapper("rankings", "remove", link, "--database", url)[0] == 0
    assert "No ranked game" in refusal("rankings", "remove", room, "--database", url)
    with connected(place) as db:
        assert table(db) == [("ada", 30)]


def test_games_from_before_the_results_table_are_scored(tmp_path, place):
    file = shutil.copy(Path(__file__).parents[1] / "stored" / "0004.db", tmp_path / "old.db")
    restore(file, place)
    Server(place).kill()
    with connected(place) as db:
        scored = db.execute(select(tables.results.c.game, tables.results.c.outcome)).all()
        assert db.scalar(select(tables.unscored)) is None
    assert {("minesweeper", it) for it in ("undone", "lost", "left", "unfinished")} <= set(scored)
    assert {game for game, _ in scored} > {"minesweeper"}


@pytest.mark.parametrize(
    "query",
    [
        "game=flags",
        "level=x",
        "table=",
        "period=year",
        "imported=2",
        "page=0",
        "page=²",
        "page=1e99",
    ],
)
def test_a_bad_filter_is_refused_by_name(client, query):
    answer = client.http.get(f"/rankings?{query}", headers={"Accept": "application/json"})
    assert answer.status_code == 400
    assert query.partition("=")[0] in answer.json()["error"]
