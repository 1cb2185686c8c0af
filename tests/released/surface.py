"""Describes what Sapper offers to other programs, through its public interfaces alone.

To pin a release, run this file on that release's source:
PYTHONPATH=RELEASE/src python -m tests.released.surface
"""

import hashlib
import importlib
import inspect
import json
import tempfile
from pathlib import Path

from tests.support import usage
from tests.support.client import Client
from tests.support.command import sapper
from tests.support.server import Server

PINNED = Path(__file__).with_name("surface.json")
MODULES = ("arena", "flags", "minefield", "minesweeper")
SEEDED = (
    "generate expert --seed 1",
    "generate beginner --no-guess --seed 1",
    "puzzle mines --size 6x6 --seed pin",
    "puzzle lights --size 6x6 --seed pin",
)
FIRST_MOVES = {
    "minesweeper": {"kind": "open", "square": [0, 0]},
    "minefield": {"kind": "end_turn"},
    "flags": {"kind": "open", "square": [0, 0]},
    "puzzles": {"kind": "clear"},
}
BAD_MESSAGES = (
    "[",
    "[]",
    '{"id": "a"}',
    '{"id": "a b", "command": {}}',
    '{"id": "a", "command": {"kind": "open"}}',
    '{"id": "a", "command": {"kind": "open", "square": ["1", 1]}}',
    '{"id": "a", "command": {"kind": "open", "square": [99, 99]}}',
)

# RUNNING and OVER stand for Minesweeper games, and INVITE for a game of Flags with an open seat.
REQUESTS = """
GET /
GET /healthz
GET /nothing/at/all/here/now
GET /api/games
GET /minesweeper
GET /minesweeper/rules
GET /minesweeper/analyse
GET /minesweeper/watch
GET /minesweeper/RUNNING
GET /minesweeper/RUNNING/replay
GET /minesweeper/OVER/replay
GET /minesweeper/OVER/export.evf
GET /minesweeper/OVER/export.mbf
GET /minesweeper/RUNNING/export.mbf
GET /minefield
GET /minefield/rules
GET /minefield/RUNNING
GET /flags
GET /flags/rules
GET /flags/INVITE
GET /puzzles
GET /puzzles/rules
GET /puzzles/booklet.pdf?count=1&size=5x5&seed=pin
GET /puzzles/booklet.pdf?count=0
GET /puzzles/booklet.pdf?kind=chess
GET /replays
GET /account
GET /profile
GET /profile?page=x
GET /rankings
GET /rankings?level=expert&table=nf&period=today&imported=1&page=2
GET /rankings?page=0
GET /rankings?period=ever
GET /join
GET /join?code=x
GET /join?code=7KQ2-M9XD
GET /api/history.json
GET /api/history.csv
GET /api/history.xml
GET /api/games/RUNNING/ranking
GET /api/games/OVER/ranking
GET /api/games/RUNNING/replay
GET /api/games/OVER/replay
GET /api/games/nothing/replay
GET /api/games/OVER/review
GET /api/games/RUNNING/review
GET /api/games/INVITE/invitation
GET /api/games/RUNNING/invitation
POST /api/games {"game": "minesweeper"}
POST /api/games
POST /api/games {
POST /api/games []
POST /api/games null
POST /api/games {}
POST /api/games {"game": 3}
POST /api/games {"game": "flags", "extra": 1}
POST /api/games {"game": "minesweeper", "options": []}
POST /api/games {"game": "minesweeper", "options": {"size": "1x1/1"}}
POST /api/games {"game": "minesweeper", "options": {"undo": "yes"}}
POST /api/games {"game": "minesweeper", "options": {"undo": 1}}
POST /api/games {"game": "minesweeper", "options": {"size": NaN}}
POST /api/games {"game": "minesweeper", "match": {}}
POST /api/games {"game": "flags", "seats": [{}]}
POST /api/games {"game": "flags", "seats": [{}, {"computer": "best"}]}
POST /api/games {"game": "flags", "seats": [{}, {"friend": true, "name": "Ann"}]}
POST /api/games {"game": "flags", "seats": [{}, {"friend": "true"}]}
POST /api/games {"game": "flags", "match": {"clock_seconds": "60"}}
POST /api/games {"game": "flags", "match": {"clock_seconds": 60.0}}
POST /api/games {"game": "flags", "match": {"clock_seconds": 0}}
POST /api/games/OVER/again
POST /api/games/RUNNING/again
POST /api/games/INVITE/accept {"name": 3}
POST /api/games/INVITE/accept {}
POST /api/games/RUNNING/advice/hint
POST /api/games/RUNNING/advice/chances
POST /api/games/RUNNING/advice/verdict
POST /api/games/RUNNING/path {"samples": []}
POST /api/games/RUNNING/path {"samples": [[1, 2]]}
POST /api/games/RUNNING/path {"samples": [[1, 5000, 0]]}
POST /api/games/INVITE/path {"samples": []}
POST /api/games/OVER/review/chances {"step": 0}
POST /api/games/OVER/review/chances {"step": true}
POST /api/games/OVER/review/chances {"step": -1}
POST /api/games/RUNNING/review/chances {}
POST /api/games/nothing/review/chances {}
POST /api/games/OVER/review/play-on {"step": 0}
POST /api/minesweeper/analysis {"rows": ["01H1", "01HH"], "mines": 1}
POST /api/minesweeper/analysis {"rows": ["8H"], "mines": 1}
POST /api/minesweeper/analysis {"rows": ["1H", "H"], "mines": 1}
POST /api/minesweeper/analysis {"rows": ["1H"]}
POST /api/minesweeper/demonstration {"level": "beginner"}
POST /api/minesweeper/demonstration {"level": 1}
POST /api/minesweeper/position 1HH
POST /api/minesweeper/position
POST /api/replays no replay
POST /api/puzzles/current {}
POST /api/puzzles/current {"kind": "chess"}
POST /api/puzzles/daily {"kind": "mines", "day": "2026-01-01"}
POST /api/puzzles/daily {"kind": "mines", "day": "never"}
POST /api/puzzles/load {"game_id": "6x6:h4g2b0g1h"}
POST /api/puzzles/load {}
POST /api/account/password {"password": "correct horse"}
POST /api/account/name {"name": null}
POST /api/account/name {"name": "Pinned"}
POST /api/account/remove-name
POST /api/account/sign-in {"name": "Nobody", "password": "correct horse"}
POST /api/account/sign-in {"name": "Nobody"}
POST /api/account/delete-history {}
POST /api/account/delete-history {"confirmed": 1}
POST /api/account/delete-history {"confirmed": true}
POST /api/account/sign-out
"""


def python():
    for module in (importlib.import_module(f"sapper.{name}") for name in MODULES):
        for name in module.__all__:
            yield from _signatures(f"{module.__name__}.{name}", getattr(module, name))


def _signatures(name, value):
    yield name, True
    if inspect.isclass(value):
        for member, part in inspect.getmembers(value, lambda it: not inspect.isbuiltin(it)):
            if not member.startswith("_") and not inspect.ismethoddescriptor(part):
                yield from _signatures(f"{name}.{member}", part)
    if callable(value) and not (inspect.isclass(value) and issubclass(value, Exception)):
        parameters = inspect.signature(value).parameters.values()
        yield f"{name} requires", [it.name for it in parameters if it.default is it.empty]
        for place, it in enumerate(parameters):
            plain = isinstance(it.default, int | str | tuple | None)
            position = None if it.kind is it.KEYWORD_ONLY else place
            yield f"{name}({it.name})", [position, repr(it.default) if plain else None]


def commands():
    for path in usage.COMMANDS:
        for option in ("", *sorted(usage.options(path))):
            yield " ".join(("sapper", *path, option)).strip(), True
    for line in SEEDED:
        status, output, _ = sapper(*line.split())
        assert status == 0, line
        yield f"sapper {line}", hashlib.sha256(output.encode()).hexdigest()[:16]


def routes(client):
    rooms = {name: client.create("minesweeper", size="expert") for name in ("RUNNING", "OVER")}
    for room in rooms.values():
        client.play(room, "open", square=[0, 0])
    client.play(rooms["OVER"], "give_up")
    rooms["INVITE"] = client.create("flags", seats=[{}, {"friend": True}])
    for line in REQUESTS.strip().splitlines():
        method, path, body = [*line.split(" ", 2), ""][:3]
        for name, room in rooms.items():
            path = path.replace(name, room)
        answer = client.http.request(method, path, content=body)
        kind = answer.headers["content-type"].partition(";")[0]
        yield line, [answer.status_code, kind]
        data = answer.json() if kind == "application/json" else {}
        if "error" in data:
            yield f"{line} says", data["error"]
        elif "/advice/" not in path:  # Which keys a hint has depends on the layout.
            yield from _keys(f"{line} gives", data[0] if isinstance(data, list) else data)


def messages(client):
    for game, move in FIRST_MOVES.items():
        with client.join(client.create(game)) as line:
            yield from _keys(f"{game} snapshot has", line.snapshot)
            yield from _keys(f"{game} {move['kind']} answer has", line.play(move))
    with client.join(client.create("minesweeper")) as line:
        for text in ('{"type": "ping"}', *BAD_MESSAGES):
            line.socket.send(text)
            answer = line.receive()
            yield f"socket {text}", [answer["type"], answer.get("id"), answer.get("reason")]


def _keys(name, data):
    for key, value in data.items():
        yield f"{name} {key}", True
        if isinstance(value, dict):
            yield from _keys(f"{name} {key}", value)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder, "sapper.db"))
        parts = {
            "python": dict(python()),
            "commands": dict(commands()),
            "routes": dict(routes(Client(server))),
            "messages": dict(messages(Client(server))),
        }
        server.kill()
    lines = [json.dumps([part, *fact]) for part, facts in parts.items() for fact in facts.items()]
    PINNED.write_text("[\n" + ",\n".join(lines) + "\n]\n")
