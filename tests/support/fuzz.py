"""Generated requests and socket messages, for a server that the caller has started."""

import json
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from sapper.catalog import GAMES
from sapper.rooms import match_events
from tests.support import schema
from tests.support.client import Client, Json
from tests.support.server import Server

PING = '{"type":"ping"}'
NUMBERS = [-1, 0, 2**31, 2**63, -(2**63) - 1, 10**30, 10**400, 1e308, 0.5, float("nan")]
TEXTS = ["", " ", "\0", "a\0b", "\ud800", "a\udfff", "²", "٣", "\r\n", "%", "ﷺ" * 24, "9" * 5000]
TEXTS += ["²x²", "9" * 5000 + "x5", "5x5/" + "9" * 5000, "5x5:" + "9" * 5000, "0000-00-00"]
WILD = st.sampled_from([*NUMBERS, *TEXTS, None, True, [], {}, [[]], {"\ud800": "\0"}])


def logged_server(database: Any, log: Path) -> Server:
    start = (
        f"import os, runpy; os.dup2(os.open({str(log)!r}, os.O_WRONLY | os.O_CREAT), 2); "
        "runpy.run_module('sapper', run_name='__main__')"
    )
    return Server(database, program=(sys.executable, "-c", start))


def new_room(client: Client, game: str, *, friend: bool = False) -> str:
    """A game under way, unless it waits for a friend."""
    options = {"minesweeper": {"size": "9x9/30"}, "puzzles": {"size": "5x5"}}.get(game, {})
    room = client.create(game, [{}, {"friend": True}] if friend else None, **options)
    if game == "minesweeper":
        with client.join(room) as line:
            line.play({"kind": "open", "square": [4, 4]})
    return room


def rooms_of_every_kind(client: Client) -> list[str]:
    rooms = []
    for game, listing in GAMES.items():
        rooms += [new_room(client, game), ended := new_room(client, game)]
        with client.join(ended) as line:
            line.play({"kind": "resign" if listing.seats > 1 else "give_up"})
        if listing.seats > 1:
            rooms.append(new_room(client, game, friend=True))
    return rooms


def _places(value: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[Any, ...]]:
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from _places(value[key], (*path, key))


def _with(value: Any, path: tuple[Any, ...], data: st.DataObject) -> Any:
    if not path:  # Mostly of the same type, which gets further.
        alike = st.sampled_from(TEXTS if isinstance(value, str) else NUMBERS)
        return data.draw(alike if data.draw(st.integers(0, 3)) else WILD)
    copy = value.copy()
    copy[path[0]] = _with(value[path[0]], path[1:], data)
    return copy


def spoil(value: Any, data: st.DataObject) -> Any:
    """The same, with one wild value somewhere in it."""
    return _with(value, data.draw(st.sampled_from(list(_places(value))[::-1])), data)


def _explore(check: Any, examples: int, start: int) -> None:
    # A server remembers, so a failure cannot be shrunk. Its message holds the request.
    how = settings(
        max_examples=examples,
        derandomize=False,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    seed(start)(how(given(st.data())(check)))()


def fuzz_routes(server: Server, examples: int, start: int = 0) -> dict[str, Counter[int]]:
    """The statuses that each route answered with."""
    owner = Client(server)
    rooms = rooms_of_every_kind(owner)
    code = owner.http.get(f"/api/games/{rooms[4]}/invitation").json()["code"]
    api = schemathesis.openapi.from_dict(schema.describe(rooms, code, time.time_ns() // 10**6))
    statuses = {}
    for found in api.get_all_operations():
        operation = found.ok()  # type: ignore[union-attr]
        # These routes would sign the owner out, or delete the games.
        client = Client(server) if operation.path.startswith("/api/account/") else owner
        if client is not owner:
            client.create("flags")
            client.http.post("/api/account/name", json={"name": f"Player {len(statuses)}"})
        statuses[operation.label] = _fuzz_route(client, operation, examples, start)
    return statuses


def _fuzz_route(client: Client, operation: Any, examples: int, start: int) -> Counter[int]:
    statuses: Counter[int] = Counter()
    valid = operation.as_strategy(generation_mode=GenerationMode.POSITIVE)
    invalid = operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)
    takes_json = any(body.media_type == "application/json" for body in operation.body)

    def check(data: st.DataObject) -> None:
        way = data.draw(st.sampled_from(["valid", "spoilt", "invalid"]))
        case = data.draw(invalid if way == "invalid" and takes_json else valid)
        query, path = dict(case.query or {}), case.formatted_path
        if way == "spoilt" and query:
            query[data.draw(st.sampled_from(sorted(query)))] = data.draw(st.sampled_from(TEXTS))
        if way == "invalid" and case.path_parameters and not takes_json:
            part = data.draw(st.sampled_from(sorted(case.path_parameters.values())))
            path = path.replace(part, schema.quoted(data.draw(st.sampled_from(TEXTS[1:]))), 1)
        body = case.body if isinstance(case.body, bytes) else b""
        if takes_json and not body:
            body = json.dumps(spoil(case.body, data) if way == "spoilt" else case.body).encode()
        elif operation.body:
            body = data.draw(st.sampled_from(schema.FILES))
            cut = data.draw(st.integers(0, len(body)))
            body = body if way == "valid" else body[:cut] + data.draw(st.binary()) + body[cut + 1 :]
        asked = "&".join(f"{name}={schema.quoted(str(value))}" for name, value in query.items())
        answer = client.http.request(case.method, f"{path}?{asked}", content=body)
        statuses[answer.status_code] += 1
        assert answer.status_code < 500, (case.method, path, query, body[:500])

    _explore(check, examples, start)
    return statuses


def fuzz_socket(server: Server, game: str, examples: int, start: int = 0) -> Counter[str]:
    """Each example is a game, and each message must get an answer. Returns their types."""
    client, listing = Client(server), GAMES[game]
    classes = listing.commands.classes | (
        match_events.COMMANDS.classes if listing.seats > 1 else {}
    )
    commands = st.one_of(schema.commands(kind, cls) for kind, cls in classes.items())
    answers: Counter[str] = Counter()

    def check(data: st.DataObject) -> None:
        with client.join(room := new_room(client, game)) as line:
            for number in range(25):
                command = data.draw(commands)
                message: Json = {"id": f"m{number}", "command": command}
                message["turn"] = line.table.get("turn")
                way = data.draw(st.sampled_from(["valid", "spoilt", "spoilt", "junk"]))
                text: str | bytes = json.dumps(spoil(message, data) if way == "spoilt" else message)
                if way == "junk":
                    text = data.draw(st.binary() | st.text() | st.just(text[:-2]))
                line.socket.send(text, text=data.draw(st.booleans()))
                line.socket.send(PING)
                heard = list(iter(lambda: line.receive()["type"], "pong"))
                assert heard, text
                answers.update(heard)
        assert client.view(room)

    _explore(check, examples, start)
    return answers


def faults_in(log: Path) -> list[str]:
    return re.findall(r"Traceback.*?\n\S[^\n]*", log.read_text(errors="replace"), re.DOTALL)
