"""Generated requests and socket messages, for a server that the caller has started."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from functools import reduce
from operator import getitem
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import quote

import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from sapper.catalog import GAMES
from sapper.rooms.match import events as match_events
from tests.support import schema
from tests.support.client import Client, Json
from tests.support.server import Server

JSON, BINARY = "application/json", "application/octet-stream"
PING = '{"type":"ping"}'
RATE_LIMITED, RATE_LIMITED_EXAMPLES = ("/api/account/password", "/api/account/sign-in"), 30
"""A player may try only one password a second."""
NUMBERS = [-1, 0, 2**31, 2**63, -(2**63) - 1, 10**30, 10**400, 1e308, 0.5, float("nan")]
TEXTS = ["", " ", "\0", "a\0b", "\ud800", "a\udfff", "²", "٣", "\r\n", "%", "ﷺ" * 24, "9" * 5000]
TEXTS += ["²x²", "9" * 5000 + "x5", "5x5/" + "9" * 5000, "5x5:" + "9" * 5000, "0000-00-00"]
WILD: list[Any] = [*NUMBERS, *TEXTS, None, True, [], {}, [[]], {"\ud800": "\0"}]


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


def _quoted(value: object) -> str:
    return quote(str(value), safe="", errors="surrogatepass")


def _places(value: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[Any, ...]]:
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from _places(value[key], (*path, key))


def _wild(value: Any, random: Random) -> Any:
    """Mostly of the same type, which gets further."""
    alike = TEXTS if isinstance(value, str) else NUMBERS
    return random.choice(alike if random.random() < 0.8 else WILD)


def spoil(value: Any, random: Random) -> Any:
    """The same, with one wild value somewhere in it."""
    holder = [deepcopy(value)]
    inner = list(_places(holder))[2:]
    *way, last = random.choice(inner) if inner and random.random() < 0.95 else (0,)
    parent = reduce(getitem, way, holder)
    parent[last] = _wild(parent[last], random)
    return holder[0]


def _draw(strategy: st.SearchStrategy[Any], count: int, start: int) -> list[Any]:
    """Drawn beforehand: a server remembers, so a failure could be neither repeated nor shrunk."""
    drawn = []

    @seed(start)
    @settings(
        max_examples=count,
        derandomize=False,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def keep(value: Any) -> None:
        drawn.append(value)

    keep()
    return drawn


def fuzz_routes(server: Server, examples: int, start: int = 0) -> dict[str, Counter[int]]:
    """The statuses that each route answered with. Prints each request that got a 5xx."""
    owner = Client(server)
    rooms = rooms_of_every_kind(owner)
    code = owner.http.get(f"/api/games/{rooms[4]}/invitation").json()["code"]
    wish = {"size": "beginner", "rounds": 1, "rivals": ["casual", "quick"]}
    race = owner.http.post("/api/races", json=wish).json()["id"]
    document = owner.http.get("/api/openapi.json").json()
    likely, loose = (
        schemathesis.openapi.from_dict(
            schema.with_likely_values(document, rooms, race, code, loose=loose)
        )
        for loose in (False, True)
    )
    member = Client(server).http  # Someone to sign in as.
    for field in ("name", "password"):
        member.post(f"/api/account/{field}", json={field: schema.FIELDS[field][0]})
    statuses = {}
    for found in likely.get_all_operations():
        operation = found.ok()  # type: ignore[union-attr]
        client = owner
        if operation.path.startswith("/api/account/"):  # These would lose the owner's games.
            (client := Client(server)).create("flags")
            client.http.post("/api/account/name", json={"name": operation.path.split("/")[-1]})
        count = min(examples, RATE_LIMITED_EXAMPLES) if operation.path in RATE_LIMITED else examples
        cases = _draw(operation.as_strategy(), count, start)
        declared = document["paths"][operation.path][operation.method.lower()]
        media_types = declared.get("requestBody", {}).get("content", {})
        if JSON in media_types:
            for mode in GenerationMode:
                strategy = loose[operation.path]["POST"].as_strategy(generation_mode=mode)
                cases += _draw(strategy, count // 2, start)
        statuses[operation.label] = _fuzz_route(client, cases, media_types, count, Random(start))
    return statuses


def _fuzz_route(
    client: Client, cases: list[Any], media_types: Json, examples: int, random: Random
) -> Counter[int]:
    statuses: Counter[int] = Counter()
    method, route = cases[0].method, cases[0].path
    takes_json, takes_file = JSON in media_types, BINARY in media_types

    def ask(names: Json, query: Json, body: Any) -> bool:
        path = route.format_map({name: _quoted(value) for name, value in names.items()})
        asked = "&".join(f"{name}={_quoted(value)}" for name, value in query.items())
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        answer = client.http.request(method, f"{path}?{asked}", content=content)
        statuses[answer.status_code] += 1
        if answer.status_code >= 500:
            print(answer.status_code, method, path[:200], asked[:500], content[:500], flush=True)
        return answer.status_code < 400

    bodies = schema.FILES if takes_file else (b"",)
    requests = [
        (dict(case.path_parameters or {}), dict(case.query or {}), body)
        for case in cases
        for body in ([case.body] if takes_json else bodies)
    ]
    # Spoiling what was accepted reaches deepest.
    accepted = [request for request in requests if ask(*request)] or requests
    for _ in range(examples * 2 if any(requests[0]) else 0):
        names, query, body = deepcopy(random.choice(accepted))
        if takes_json and random.random() < 0.9:
            body = spoil(body, random)
        elif takes_file and random.random() < 0.8:
            cut, noise = (
                random.randrange(len(body)),
                random.choice(TEXTS).encode(errors="surrogatepass"),
            )
            body = body[:cut] + random.choice([noise, random.randbytes(1)]) + body[cut + 1 :]
        elif texts := query or names:
            texts[random.choice(sorted(texts))] = random.choice(TEXTS)
        ask(names, query, body)
    return statuses


def fuzz_socket(server: Server, game: str, examples: int, start: int = 0) -> Counter[str]:
    """Each example is a game, and each message must get an answer. Returns their types."""
    client, listing, random = Client(server), GAMES[game], Random(start)
    of_match = match_events.COMMANDS.classes if listing.seats > 1 else {}
    pools = {
        kind: _draw(schema.commands(kind, cls), examples * 5, start)
        for kind, cls in (listing.commands.classes | of_match).items()
    }
    commands = [command for pool in pools.values() for command in pool]
    junk = _draw(st.binary() | st.text(), examples * 5, start)
    answers: Counter[str] = Counter()
    for _ in range(examples):
        with client.join(room := new_room(client, game)) as line:
            for number in range(60):
                turn, way = line.table.get("turn"), random.random()
                message = {"id": f"m{number}", "command": random.choice(commands), "turn": turn}
                text = json.dumps(spoil(message, random) if way < 0.5 else message)
                sent = random.choice([random.choice(junk), text[:-2]]) if way > 0.9 else text
                line.socket.send(sent, text=random.random() < 0.8)
                line.socket.send(PING)
                heard = list(iter(lambda: line.receive()["type"], "pong"))
                assert heard, sent
                answers.update(heard)
        assert client.view(room)
    return answers


def faults_in(log: Path) -> list[str]:
    return re.findall(r"Traceback.*?\n\S[^\n]*", log.read_text(errors="replace"), re.DOTALL)
