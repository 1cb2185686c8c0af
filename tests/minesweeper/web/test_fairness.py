"""Until a round or a day is over, nobody is given a square that they have not opened."""

import json
from contextlib import ExitStack

import pytest
from sqlalchemy import select
from websockets.sync.client import connect

from sapper.minesweeper.advice import ADVICE
from sapper.minesweeper.contest import layout_key
from sapper.minesweeper.sizes import parse_size
from sapper.minesweeper.summary_messages import Summary
from sapper.solver.layout import Layout
from sapper.store import tables
from sapper.store.queries import shared_boards
from tests.support import contests
from tests.support.client import Client
from tests.support.replays import rawvf
from tests.support.secrecy import requests_with, shown_squares, squares_in
from tests.support.server import Server, connected

SIZE = parse_size("beginner")
BODIES = {
    "review/chances": {"step": 0},
    "review/play-on": {"step": 0},
    "play-on": {"step": 0, "seat": 0},
    "review/try": {"step": 0, "row": 0, "col": 0},
    "delete": {"confirmed": True},
    "path": {"samples": []},
}
"""By what follows the room's id. A route that needs another fails until it is given one here."""
PAGE = "/{game}/{room_id}"
WHOLE_BOARD = [
    ("GET", "/api/games/{room_id}/replay"),
    ("GET", "/api/games/{room_id}/review"),
    ("GET", "/api/games/{room_id}/review/measures"),
    ("POST", "/api/games/{room_id}/review/chances"),
    ("POST", "/api/games/{room_id}/review/play-on"),
    ("POST", "/api/games/{room_id}/review/try-again"),
    ("GET", "/{game}/{room_id}/replay"),
    ("GET", "/minesweeper/{room_id}/export.evf"),
    ("GET", "/minesweeper/{room_id}/export.mbf"),
]
HARMLESS = {
    "/api/games/{room_id}/accept": {"id", "address", "seat"},
    "/api/games/{room_id}/ranking": {"unranked", "unranked_reasons"},
    "/api/games/{room_id}/path": {"kept"},
    "/api/games/{room_id}/summary": set(Summary.__annotations__),
}
"""The only routes, apart from the game's page, that may answer about a secret board."""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A server of its own, so that no other test has played today's board."""
    running = Server(tmp_path_factory.mktemp("fairness") / "sapper.db")
    yield running
    running.kill()


def ask(person, method, path, room, kind="hint"):
    address = path.format(game="minesweeper", room_id=room, kind=kind)
    body = BODIES.get(path.partition("{room_id}/")[2], {}) if method == "POST" else None
    return person.http.request(method, address, json=body)


def post(person, address, **body):
    return person.http.post(address, json=body).raise_for_status().json()


def upload(person, data):
    return person.http.post("/api/replays", content=data).raise_for_status().json()["id"]


class Contest:
    """Three players on one board, and a watcher. Each listens to every game from the start."""

    def __init__(self, server, kind):
        self.server, self.race = server, None
        self.people = [Client(server) for _ in range(4)]
        *self.players, self.watcher = self.rival, self.quitter, self.finisher, _ = self.people
        self.watcher.http.get("/minesweeper")
        self.games = self._start_race() if kind == "race" else self._start_day()
        mines = server.mines(self.games[self.rival])
        self.layout = Layout(SIZE.width, SIZE.height, frozenset(mines))
        self.document = self.watcher.http.get("/api/openapi.json").json()

    def _start_race(self):
        self.race = "/api/races/" + post(self.rival, "/api/races", size="beginner", name="R")["id"]
        post(self.quitter, f"{self.race}/join", name="Q")
        post(self.finisher, f"{self.race}/join", name="F")
        post(self.rival, f"{self.race}/start")
        return {it: it.http.get(self.race).json()["game"] for it in self.players}

    def _start_day(self):
        return {
            it: post(it, "/api/minesweeper/daily", level="beginner")["id"] for it in self.players
        }

    def end(self):
        with connected(self.server.database) as connection:
            until_ms = shared_boards.secret_until_ms(connection, layout_key(self.layout))
        assert until_ms == self.rival.view(self.games[self.rival])["contest"]["ends_ms"]
        if self.race:
            post(self.rival, f"{self.race}/end-round")
        else:
            contests.end_secrecy(self.server, self.layout)

    def play(self):
        """The rival opens a square, the quitter gives up, and the finisher clears the board."""
        with ExitStack() as sockets:
            lines = {
                (person, owner): sockets.enter_context(person.join(room))
                for person in self.people
                for owner, room in self.games.items()
            }
            rival, quitter, finisher = (lines[player, player] for player in self.players)
            for line in (rival, quitter, finisher):
                while line.heard[-1]["view"]["status"] != "playing":
                    line.receive()
            self.opening = shown_squares(rival.heard)
            covered = sorted(set(SIZE.grid) - self.opening - self.layout.mines)
            self.opened = next(it for it in covered if self.layout.rows[it[0]][it[1]] != "0")
            rival.play({"kind": "open", "square": self.opened})
            for kind in ("pause", "undo", "ask_help"):
                assert rival.play({"kind": kind})["type"] != "update"
            quitter.play({"kind": "give_up"})
            for square in covered:
                if square not in shown_squares(finisher.heard):
                    finisher.play({"kind": "open", "square": square})
            for line in lines.values():  # Its refusal comes after all that was sent before.
                line.play({"kind": "pause"})
            return {who: line.heard for who, line in lines.items()}

    def derive(self):
        """The finisher's copies of their game."""
        room, finisher = self.games[self.finisher], self.finisher
        restart = post(finisher, f"/api/games/{room}/again")["id"]
        finisher.play(restart, "open", square=min(self.layout.mines))
        files = (finisher.http.get(f"/minesweeper/{room}/export.{it}") for it in ("evf", "mbf"))
        game, layout = (bytearray(file.raise_for_status().content) for file in files)
        game[-8] += 1  # Its last click comes a minute later, or it would lead to the original.
        imports = [upload(finisher, bytes(file)) for file in (game, layout)]
        play_on = post(finisher, f"/api/games/{room}/review/play-on", step=2)["id"]
        return [restart, play_on, *imports, *self._race_ghost(room)]

    def _race_ghost(self, room):
        """Its round ends before the board's own, and must not end the secrecy."""
        race = "/api/races/" + post(self.finisher, "/api/races", name="F", ghost=room)["id"]
        assert self.rival.http.post(f"{race}/join", json={"name": "R"}).status_code == 409
        if self.finisher.http.get(race).json()["status"] == "waiting":
            post(self.finisher, f"{race}/start")
        (entries,) = post(self.finisher, f"{race}/end-round")["results"]
        assert len(entries) == 2
        return [entry["game"] for entry in entries]

    def own_squares(self, player):
        return self.opening | ({self.opened} if player is self.rival else set())


def check_routes(contest, person, room):
    page_of_no_game = person.http.get("/minesweeper").text
    for method, path in requests_with(contest.document, "room_id"):
        for kind in ADVICE if "{kind}" in path else [""]:
            answer = ask(person, method, path, room, kind)
            if path == PAGE:
                assert answer.text.replace(room, "") == page_of_no_game
            elif answer.is_success:
                assert set(answer.json()) == HARMLESS.get(path), path
                assert not squares_in(answer.json()), path
            else:
                assert answer.status_code in (403, 404, 409), (path, answer.text)
    ghost = person.http.post("/api/races", json={"name": "G", "ghost": room})
    assert ghost.json().get("code") == "board_in_play"


def check_race(contest, person):
    race_id = contest.race.rpartition("/")[2]
    for method, path in requests_with(contest.document, "race_id"):
        if method == "GET":
            answer = person.http.get(path.format(race_id=race_id), params={"round": 1})
            if "json" in answer.headers["content-type"]:
                assert not squares_in(answer.json()), path
            assert not any(row in answer.text for row in contest.layout.rows if set(row) != {"0"})
    address = f"{contest.server.url.replace('http', 'ws')}{contest.race}/socket"
    cookie = {"Cookie": f"sapper={person.http.cookies['sapper']}"}
    with connect(address, additional_headers=cookie, proxy=None) as socket:
        assert not squares_in(json.loads(socket.recv(timeout=60)))


def check_secrecy(contest, copies):
    for person in contest.people:
        own = contest.games.get(person)
        rooms = [*contest.games.values(), *copies]
        if person is contest.finisher:
            rooms = [contest.games[contest.rival], contest.games[contest.quitter]]
        for room in rooms:
            with person.join(room) as line:
                if room == own:
                    assert shown_squares(line.heard) == contest.own_squares(person)
                else:
                    assert not squares_in(line.heard)
            # Whose cookie asks for a copy makes no difference, unless it is the finisher's.
            if room not in copies or person is contest.quitter:
                check_routes(contest, person, room)
        assert not squares_in(person.http.get("/api/history.json").json())
        if contest.race:
            check_race(contest, person)


@pytest.mark.parametrize("kind", ["race", "daily"])
def test_a_board_is_secret_until_its_round_or_day_is_over(server, kind):
    contest = Contest(server, kind)
    for (person, owner), heard in contest.play().items():
        starts_ms = heard[0]["view"]["contest"]["starts_ms"]
        assert not squares_in([it for it in heard if it.get("now_ms", starts_ms) < starts_ms])
        if person is not owner:
            assert not squares_in(heard)
        elif person is not contest.finisher:
            assert shown_squares(heard) == contest.own_squares(person)
    copies = contest.derive()
    check_secrecy(contest, copies)
    server.restart()
    for room in (*contest.games.values(), *copies):
        assert not squares_in(contest.watcher.view(room))
    check_routes(contest, contest.quitter, contest.games[contest.quitter])

    contest.end()
    given_up = contest.games[contest.quitter]
    assert "".join(contest.watcher.view(given_up)["rows"]).count("*") == SIZE.mines
    assert all(squares_in(contest.watcher.view(room)) for room in copies)
    for method, path in WHOLE_BOARD:
        assert ask(contest.watcher, method, path, given_up).is_success, path
    post(contest.quitter, f"/api/games/{given_up}/again")
    post(contest.watcher, "/api/races", name="G", ghost=contest.games[contest.finisher])


def test_during_a_countdown_even_the_player_is_given_nothing(server):
    player = Client(server)
    room = contests.plant(server, player.create("minesweeper"), "race", starts_in_ms=300_000)
    with player.join(room) as line:
        assert line.play({"kind": "open", "square": [2, 5]})["type"] != "update"
        line.play({"kind": "abandon"})
        assert not squares_in(line.heard)
    for method, path in [*WHOLE_BOARD, ("POST", "/api/games/{room_id}/again")]:
        assert ask(player, method, path, room).status_code == 409, path


def test_a_contest_game_and_a_file_on_its_layout_are_in_the_history_but_count_for_nothing(server):
    player = Client(server)
    room = post(player, "/api/minesweeper/daily", level="intermediate")["id"]
    mines = server.mines(room)
    with player.join(room) as line:
        for square in sorted(set(parse_size("intermediate").grid) - mines):
            if square not in shown_squares(line.heard):
                line.play({"kind": "open", "square": square})
    assert upload(player, player.http.get(f"/minesweeper/{room}/export.evf").content) == room
    rows = ["".join("0*"[(row, col) in mines] for col in range(16)) for row in range(16)]
    safe = sorted(set(parse_size("intermediate").grid) - mines)
    clicks = [f"{kind} {row} {col}" for row, col in safe for kind in ("lc", "lr")]
    upload(player, rawvf(*clicks, rows=rows))
    games = {it["imported"]: it for it in player.http.get("/api/history.json").json()}
    assert [(it["outcome"], it["ranked"]) for it in games.values()] == [("won", False)] * 2
    assert games[False]["variant"] == "daily"
    assert "its layout is that of a race or a daily board" in games[True]["unranked"]
    assert "Intermediate, daily board" in player.http.get("/profile").text
    with connected(server.database) as connection:
        who = connection.scalar(select(tables.seats.c.player).filter_by(room=room))
        for table in (tables.tallies, tables.standings):
            assert not connection.execute(select(table).filter_by(player=who)).all()
