"""Drills and the three-minute run, through their routes."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from sapper.minesweeper.school.drills import make_drill
from tests.support.client import Client
from tests.support.daily import Clock
from tests.support.drills import right_clicks, run_exercise, wrong_click


@pytest.fixture(scope="module")
def clock(tmp_path_factory):
    return Clock(tmp_path_factory.mktemp("clock"))


@pytest.fixture(scope="module")
def server(clock, tmp_path_factory):
    running = clock.serve(tmp_path_factory.mktemp("drills") / "sapper.db")
    yield running
    running.kill()


def post(client, path, **body):
    return client.http.post(f"/api/learn/{path}", json=body).json()


def latest(client):
    return client.http.get("/api/learn/run").json()


def click(client, run, made):
    return post(client, "run/click", run=run["id"], number=run["number"], click=made)


def solve(client, server):
    run = latest(client)["run"]
    for made in right_clicks(run_exercise(server)):
        answer = click(client, run, made)
    return answer


def test_a_drill_is_judged_from_its_seed(client):
    drill = {"pattern": "1-2-1", "seed": 1}  # This process has never dealt it.
    exercise = make_drill(**drill).exercise
    assert post(client, "drill/click", **drill, clicks=[wrong_click(exercise)])["counterexample"]
    assert post(client, "drill/click", **drill, clicks=right_clicks(exercise))["outcome"] == "done"
    assert set(map(tuple, post(client, "drill/solution", **drill)["safe"])) == exercise.targets
    assert post(client, "drill", pattern="starved")["question"]["tool"] == "flag"
    assert post(client, "drill", pattern="3-3")["code"] == "malformed"
    assert client.http.get("/learn/drill/3-3").status_code == 404


def test_the_clock_starts_once_and_only_on_start(client, clock):
    assert latest(client) == {"best": 0, "run": None, "drill": None}
    run = post(client, "run/start")["run"]
    assert 170_000 < run["left_ms"] <= 180_000
    clock.skip(60)
    again = post(client, "run/start")["run"]
    assert again["id"] == run["id"]
    assert again["left_ms"] <= 120_000


def test_clicks_that_are_sent_again_score_once(client, server):
    run = post(client, "run/start")["run"]
    with ThreadPoolExecutor(4) as tabs:
        for made in right_clicks(run_exercise(server)):
            answers = list(tabs.map(click, [client] * 4, [run] * 4, [made] * 4))
    assert [it.get("code") for it in answers].count("drill_over") == 3
    assert latest(client)["run"]["score"] == latest(client)["best"] == 1
    assert click(Client(server), run, made)["code"] == "run_over"


def test_a_wrong_click_costs_time_and_names_its_pattern(client, server, clock):
    with clock.stopped():
        run = post(client, "run/start")["run"]
        made = wrong_click(run_exercise(server))
        answer = click(client, run, made)
        assert answer["verdict"]["outcome"] == "wrong"
        assert click(client, run, made)["code"] == "drill_over"
        after = latest(client)["run"]
    assert (after["left_ms"], after["score"], after["number"]) == (170_000, 0, 1)
    assert [it["pattern"] for it in after["missed"]] in (["full"], ["starved"])


def test_a_late_click_is_refused_and_the_best_score_stays(client, server, clock):
    post(client, "run/start")
    solve(client, server)
    run = solve(client, server)["run"]
    clock.skip(180)
    assert click(client, run, right_clicks(run_exercise(server))[0])["code"] == "run_over"
    assert latest(client) == {"best": 2, "run": {**run, "left_ms": 0}, "drill": None}

    second = post(client, "run/start")["run"]
    solve(client, server)
    assert post(client, "run/end", run=run["id"])["drill"]
    ended = post(client, "run/end", run=second["id"])
    assert (ended["best"], ended["run"]["score"], ended["drill"]) == (2, 1, None)
