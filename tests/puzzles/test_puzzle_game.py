import pytest

from sapper.core.game import IllegalMoveError
from sapper.puzzles.advice import ADVICE
from sapper.puzzles.events import Clear, Mark, Redo, Undo
from sapper.puzzles.lights import hints
from sapper.puzzles.rules import start_loaded
from tests.support.client import Client
from tests.support.play import Play

GAME_ID = "6x6:h4g2b0g1h"
LAMPS = ((0, 2), (1, 1), (1, 3), (2, 2), (2, 5), (3, 4), (4, 0), (5, 3))


@pytest.fixture
def play():
    return Play("puzzles", events=start_loaded(GAME_ID))


def hint(play):
    return ADVICE["hint"].give(play.observation)


def ask(client, way, **body):
    return client.http.post(f"/api/puzzles/{way}", json=body)


def printed(client, room):
    with client.join(room) as line:
        while not line.table["rows"]:
            line.receive()
        return line.table


def test_undo_takes_back_a_drag_or_a_clearing_whole(play):
    for command, top_row in (
        (Mark(((0, 0),), "*"), "*....."),
        (Mark(((0, 3),), "x"), "*..x.."),
        (Mark(((0, 4),), "x", joined=True), "*..xx."),
        (Clear(), "......"),
        (Undo(), "*..xx."),
        (Undo(), "*....."),
        (Redo(), "*..xx."),
        (Mark(((0, 0),), "."), "...xx."),
    ):
        play.do(command)
        assert play.view["marks"][0] == top_row
    assert not play.view["can_redo"]


@pytest.mark.parametrize(
    ("command", "code", "reason"),
    [
        (Mark(((0, 0), (1, 2)), "*"), "not_blank", "not row 2, column 3"),
        (Mark(((-1, 0),), "*"), "off_board", "has no row 0"),
        (Mark((), "x"), "no_change", "changes nothing"),
        (Undo(), "nothing_to_undo", "nothing to undo"),
        (Redo(), "nothing_to_redo", "nothing to redo"),
        (Clear(), "nothing_to_clear", "nothing to clear"),
    ],
)
def test_a_refusal_says_why(play, command, code, reason):
    with pytest.raises(IllegalMoveError, match=reason) as refusal:
        play.do(command)
    assert refusal.value.code == code


def test_a_summary_counts_the_marks_even_before_there_are_clues(play):
    play.do(Mark(((0, 0),), "*"))
    assert play.listing.summary(play.observation) == "Lights 6×6 loaded, 1 lamp"
    waiting = Play("puzzles", size="7x5")
    assert waiting.listing.summary(waiting.observation) == "Lights 7×5 easy, 0 lamps"


@pytest.mark.parametrize(("square", "mark"), [((0, 0), "*"), ((5, 3), "x")])
def test_a_hint_names_a_wrong_mark_before_anything_else(play, square, mark):
    play.do(Mark((square,), mark))
    given = hint(play)
    assert (given["wrong"], given["place"], given["rule_out"]) == ([square], [], [])


@pytest.mark.parametrize("kind", ["mines", "lights"])
def test_hints_alone_solve_a_puzzle(kind):
    play = Play("puzzles", kind=kind, size="7x6", difficulty="hard")
    task = play.rules.waiting(play.state)
    play.record(task.conclude(task.work(), 0))
    while not play.result:
        given = hint(play)
        assert not given["wrong"]
        assert "search" not in given["words"]
        squares, mark = (given["place"], "*") if given["place"] else (given["rule_out"], "x")
        play.do(Mark(tuple(squares), mark))


def test_a_hint_names_its_search_where_reasoning_takes_too_long(monkeypatch):
    monkeypatch.setattr(hints, "LONGEST_CHAIN", 0)
    play = Play("puzzles", events=start_loaded("5x5:cBg1a2e1a1c"))
    given = hint(play)
    [(row, col)] = given["place"]
    assert given["words"].endswith(f"every way puts a lamp at row {row + 1}, column {col + 1}.")
    play.do(Mark(((row, col),), "*"))
    assert not hint(play)["wrong"]


def test_the_puzzle_of_the_day_is_everyones_and_is_found_again(client, server):
    def daily(who, day):
        return ask(who, "daily", kind="lights", day=day).json()["id"]

    other = Client(server)
    mine, theirs = daily(client, "2026-03-01"), daily(other, "2026-03-01")
    assert mine != theirs
    assert printed(client, mine) == printed(other, theirs)
    assert printed(client, daily(client, "2026-03-02"))["rows"] != printed(client, mine)["rows"]
    assert daily(client, "2026-03-01") == mine
    assert ask(client, "daily", kind="lights", day="2026-02-30").status_code == 400
    assert "Carry on" not in client.http.get("/").text


def test_a_puzzle_is_current_until_solved_and_leaves_the_records_whole(client):
    room = ask(client, "load", game_id=GAME_ID).json()["id"]
    with client.join(room) as line:
        line.play({"kind": "mark", "squares": LAMPS[1:], "mark": "*"})
        assert ask(client, "current").json()["id"] == room
        line.play({"kind": "mark", "squares": LAMPS[:1], "mark": "*"})
        assert line.table["solved"]
    assert ask(client, "current").json()["id"] != room
    for path in ("/profile", "/rankings", "/replays", "/api/history.csv", "/puzzles/rules"):
        assert client.http.get(path).status_code == 200


@pytest.mark.parametrize(
    ("way", "body", "reason"),
    [
        ("load", {"game_id": "5x5:4x"}, "no solution"),
        ("load", {"game_id": "2x2:BB0B"}, "nothing to light"),
        ("current", {"size": "21x5"}, "5 to 20"),
    ],
)
def test_a_puzzle_that_cannot_be_is_refused(client, way, body, reason):
    answer = ask(client, way, **body)
    assert answer.status_code == 400
    assert reason in answer.json()["error"]
