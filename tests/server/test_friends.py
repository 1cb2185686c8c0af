"""Two people on two sockets, in every two-seat game."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from sapper.catalog import GAMES
from sapper.core.codec import encode
from sapper.server.gate.limits import WRONG_CODES
from tests.support.client import Client
from tests.support.wander import WANDERERS

DUELS = [name for name, listing in GAMES.items() if listing.seats == 2]
SEATS = [{"name": "Ann"}, {"friend": True}]
RESIGN, CLAIM, OFFER = ({"kind": kind} for kind in ("resign", "claim_win", "offer_rematch"))


@pytest.fixture(scope="module")
def people(server):
    visitors = [Client(server) for _ in range(3)]
    for visitor in visitors:
        visitor.http.get("/minefield")
    return visitors


def invite(host, game="minefield", options=None, **terms):
    body = {"game": game, "options": options or {}, "seats": SEATS, "match": terms}
    return host.http.post("/api/games", json=body).raise_for_status().json()["id"]


def accept(guest, room):
    return guest.http.post(f"/api/games/{room}/accept", json={"name": "Bo"})


def begin(people, game="minefield", options=None, **terms):
    room = invite(people[0], game, options, **terms)
    accept(people[1], room).raise_for_status()
    return room


def until(line, key, wanted=bool):
    """The match, once this part of it is as wanted."""
    while not wanted((match := next(m for m in line.heard[::-1] if "match" in m)["match"])[key]):
        line.receive()
    return match


def stir(lines):
    for line in lines:
        assert line.play({"kind": "stir", "value": "5" * 32}, turn=0)["type"] == "update"


def move_until_the_clock_runs(people, room, lines):
    moved = set()
    while True:
        with people[2].join(room) as look:
            match, seen = look.snapshot["match"], look.snapshot["view"]
        assert (match["clock"]["running"] is not None) == (moved == {0, 1})
        if moved == {0, 1}:
            return
        answer = lines[match["turn"]].play({"kind": "end_turn"}, turn=seen["turn"])
        assert answer["type"] == "update"
        moved.add(match["turn"])


def move_once(people, room, seats):
    """Each of these Minefield seats ends a turn, as soon as it has one."""
    waiting = set(seats)
    while waiting:
        with people[2].join(room) as look:
            seat = look.snapshot["match"]["turn"]
        people[seat].play(room, "end_turn")
        waiting.discard(seat)


def test_the_first_to_accept_takes_the_seat_and_nothing_else_does(people):
    ann, *others = people
    room = invite(ann)
    with ann.join(room) as line:
        assert "friend takes the seat" in line.play({"kind": "end_turn"})["reason"]
        assert others[0].http.get(f"/minefield/{room}").status_code == 200
        assert "your own invitation" in accept(ann, room).json()["error"]
        assert "Waiting for a friend" in ann.http.get("/").text
        with ThreadPoolExecutor() as pool:
            statuses = list(pool.map(lambda guest: accept(guest, room).status_code, others))
        assert sorted(statuses) == [200, 409]
        assert line.receive()["seats"][1]["name"] == "Bo"
    winner, loser = others[statuses.index(200)], others[statuses.index(409)]
    assert accept(winner, room).json()["seat"] == 1
    assert f"/minefield/{room}" in winner.http.get("/").text
    with loser.join(room) as line:
        for command in ({"kind": "end_turn"}, RESIGN, CLAIM, OFFER):
            assert "watching" in line.play(command)["reason"]


def test_a_code_is_forgiving_but_cannot_be_guessed_at(people, server):
    server.restart()  # Other tests have used up some of the wrong codes.
    ann, bo, _ = people
    room = invite(ann)
    invitation = ann.http.get(f"/api/games/{room}/invitation").json()
    assert invitation["link"] == f"{server.url}/minefield/{room}"
    assert invitation["reach"] == "loopback"
    assert bo.http.get(f"/api/games/{room}/invitation").status_code == 409

    def enter(code):
        return bo.http.get("/join", params={"code": code})

    sloppy = " ".join(invitation["code"].lower().replace("0", "o").replace("1", "l"))
    assert enter(sloppy).headers["location"] == f"/minefield/{room}"
    assert "<b>" not in enter('"><b>').text
    wrong = [enter("2222-2222").status_code for _ in range(WRONG_CODES + 1)]
    assert wrong == [404] * WRONG_CODES + [429]
    assert enter(sloppy).status_code == 429
    server.restart()
    with ann.join(room) as line:
        assert line.play(RESIGN)["match"]["result"] == {"winner": None, "reason": "cancelled"}
    assert "cancelled" in accept(bo, room).json()["error"]
    assert enter(sloppy).status_code == 404


@pytest.mark.parametrize("game", DUELS)
def test_two_tabs_race_for_one_turn_and_one_move_is_played(people, game):
    room, dice = begin(people, game), random.Random(1)
    with people[0].join(room) as line:
        mover = people[line.snapshot["match"]["turn"]]
    with mover.join(room) as one, mover.join(room) as other:
        seen = one.snapshot["view"]
        move = encode(WANDERERS[game][0](seen, dice))
        sent = [(tab, tab.send(move, turn=seen["turn"])) for tab in (one, other)]
        assert sorted(tab.answer(command)["type"] for tab, command in sent) == ["refused", "update"]


@pytest.mark.parametrize("game", DUELS)
@pytest.mark.player_check
def test_resigning_ends_it_and_two_offers_make_one_rematch(people, game):
    ann, bo, watcher = people
    room = begin(people, game)
    with ann.join(room) as first, bo.join(room) as second, watcher.join(room) as third:
        assert "must end" in first.play(OFFER)["reason"]
        assert "your own seat" in second.play({**RESIGN, "seat": 0})["reason"]
        assert second.play(RESIGN)["match"]["result"] == {"winner": 0, "reason": "resigned"}
        assert "over" in first.play(RESIGN)["reason"]
        assert room not in ann.http.get("/").text
        assert "rematch" in ann.http.post(f"/api/games/{room}/again").json()["error"]
        first.send(OFFER)
        second.send(OFFER)
        [rematch] = {until(line, "rematch")["rematch"]["id"] for line in (first, second, third)}
    with ann.join(rematch) as line:
        assert (line.snapshot["yours"], line.snapshot["match"]["score"]) == ([1], [0, 1])
        assert line.play(RESIGN)["match"]["score"] == [1, 1]


@pytest.mark.player_check
def test_an_offer_lapses_when_its_maker_leaves(people):
    room = begin(people)
    with people[1].join(room) as stays:
        with people[0].join(room) as leaves:
            leaves.play(RESIGN)
            leaves.play(OFFER)
            until(stays, "rematch_offer", lambda seat: seat == 0)
        while stays.receive()["type"] != "update":
            pass
        match = stays.play(OFFER)["match"]
        assert (match["rematch_offer"], match["rematch"]) == (1, None)


def test_advice_and_the_seed_wait_for_the_end(people):
    room = begin(people, options={"stirs": 2})
    with people[0].join(room) as first, people[1].join(room) as second:
        stir([first, second])
        for person in people:
            for kind in GAMES["minefield"].advice:
                answer = person.http.post(f"/api/games/{room}/advice/{kind}")
                assert "between friends" in answer.json()["error"]
        assert second.table["seed"] is None
        second.play(RESIGN)
        assert second.table["seed"]
    assert (
        people[2].http.post(f"/api/games/{room}/advice/review").json()["steps"][-1]["chance"] == 1
    )


def test_a_clock_waits_for_real_moves_and_is_not_charged_for_a_restart(people, server):
    room = begin(people, options={"stirs": 2}, clock_seconds=3)
    with ExitStack() as stack:
        lines = [stack.enter_context(person.join(room)) for person in people[:2]]
        stir(lines)
        move_until_the_clock_runs(people, room, lines)
    server.kill()
    time.sleep(3)
    server.start()
    with people[1].join(room) as line:
        match = line.snapshot["match"]
        assert (match["result"], line.snapshot["yours"]) == (None, [1])
        ended = until(line, "result")
        assert ended["result"] == {"winner": 1 - match["turn"], "reason": "time"}
        assert ended["clock"]["left_ms"][match["turn"]] == 0


def test_a_win_can_be_claimed_only_after_the_stated_absence(people):
    room = begin(people, claim_seconds=5)
    move_once(people, room, seats=[0, 1])
    with people[0].join(room) as line:
        with people[1].join(room):
            assert until(line, "present", all)["claim_at_ms"] == [None, None]
            assert "gone for 5 seconds" in line.play(CLAIM)["reason"]
        due_ms = until(line, "claim_at_ms", any)["claim_at_ms"][1]
        assert line.play(CLAIM)["type"] == "refused"
        time.sleep(max(0, due_ms / 1000 - time.time()) + 0.05)
        assert line.play(CLAIM)["match"]["result"] == {"winner": 0, "reason": "absence"}


@pytest.mark.parametrize("game", DUELS)
def test_a_claim_calls_off_a_game_in_which_a_side_never_moved(people, game):
    host, guest, _ = people
    room = begin(people, game, {"stirs": 2} if game == "minefield" else {}, claim_seconds=5)
    with guest.join(room) as line:
        match = line.snapshot["match"]
        assert (match["can_call_off"], match["call_off_at_ms"]) == (True, None)
        time.sleep(max(0, match["claim_at_ms"][0] / 1000 - time.time()) + 0.05)
        match = line.play(CLAIM)["match"]
        assert match["result"] == {"winner": None, "reason": "cancelled"}
        assert (match["turn"], match["score"], match["can_call_off"]) == (None, [0, 0], False)
        move = encode(WANDERERS[game][0](line.snapshot["view"], random.Random(1)))
        assert line.play(move)["reason"] == "This game is over."
    for person in (host, guest):
        assert room not in person.http.get("/api/history.json").text


def test_a_timed_game_that_never_starts_is_called_off_though_both_stay(people):
    room = begin(people, options={"stirs": 2}, clock_seconds=60, claim_seconds=5)
    with people[0].join(room) as first, people[1].join(room) as second:
        stir([first, second])  # The pages do this by themselves, so it is no move.
        assert until(second, "result")["result"] == {"winner": None, "reason": "cancelled"}
        first.send(OFFER)
        second.send(OFFER)
        assert until(first, "rematch")["score"] == [0, 0]


def test_a_declined_rematch_names_who_declined_and_a_withdrawn_one_does_not(people):
    room, decline = begin(people), {"kind": "decline_rematch"}
    with people[0].join(room) as first, people[1].join(room) as second:
        first.play(RESIGN)
        first.play(OFFER)
        assert second.play(decline)["match"]["rematch_declined"] == 1
        assert first.play(OFFER)["match"]["rematch_declined"] is None
        assert first.play(decline)["match"]["rematch_declined"] is None


def test_the_computer_accepts_a_resignation_and_a_rematch_at_once(client):
    room = client.create("minefield", [{}, {"computer": GAMES["minefield"].levels[0]}])
    with client.join(room) as line:
        assert line.play(CLAIM)["type"] == "refused"
        assert line.play(RESIGN)["match"]["result"]["winner"] == 1
        assert line.play(OFFER)["match"]["rematch"]


def test_a_person_stirs_last_in_every_rematch_against_the_computer(client):
    seats = [{}, {"computer": GAMES["minefield"].levels[0]}]
    body = {"game": "minefield", "options": {"stirs": 1}, "seats": seats}
    room = client.http.post("/api/games", json=body).json()["id"]
    for seat in (0, 1, 0):
        with client.join(room) as line:
            seal = line.snapshot["view"]["seal"]
            assert line.snapshot["yours"] == [seat]
            assert len(seal["stirs"]) + seal["stirs_due"] == seat + 1
            line.play(RESIGN)
            room = line.play(OFFER)["match"]["rematch"]["id"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"seats": [{"friend": True}] * 2}, "must be yours"),
        ({"seats": [{}, {"friend": True, "name": "Bo"}]}, "no name"),
        ({"match": {"clock_seconds": 0}}, "1 to 10,800"),
        ({"match": {"claim_seconds": 1}}, "5 to 86,400"),
        ({"game": "minesweeper", "match": {}}, "for one"),
    ],
)
def test_a_match_that_makes_no_sense_is_refused(people, body, cause):
    answer = people[0].http.post("/api/games", json={"game": "minefield", **body})
    assert answer.status_code == 400
    assert cause in answer.json()["error"]
