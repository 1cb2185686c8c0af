"""An OpenAPI description of every route, with values that get past the first checks."""

import pkgutil
import re
import time
from dataclasses import fields
from importlib import import_module
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints
from urllib.parse import quote

from hypothesis import strategies as st
from pydantic import TypeAdapter

from sapper.catalog import GAMES
from sapper.minesweeper.records import RECORDS
from sapper.minesweeper.web import analysis, review
from sapper.puzzles import events as puzzles
from sapper.puzzles.web import starts
from sapper.server import messages, routes
from sapper.server.routes import account, records, replays
from tests.support.client import Json

BODIES: dict[str, type] = {
    "/api/account/name": account.NewName,
    "/api/account/password": account.NewPassword,
    "/api/account/sign-in": account.Credentials,
    "/api/account/delete-history": account.Confirmation,
    "/api/games": messages.NewGame,
    "/api/games/{room_id}/accept": messages.Acceptance,
    "/api/games/{room_id}/path": replays.Batch,
    "/api/games/{room_id}/review/chances": review.Moment,
    "/api/games/{room_id}/review/play-on": review.Moment,
    "/api/minesweeper/analysis": analysis.Question,
    "/api/minesweeper/demonstration": analysis.Wish,
    "/api/puzzles/current": puzzles.Options,
    "/api/puzzles/daily": puzzles.Daily,
    "/api/puzzles/load": starts.Load,
}
UPLOADS = ("/api/replays", "/api/minesweeper/position")
FILES = (
    b"RawVF_Version: Rev6\nWidth: 4\nHeight: 3\nPlayer: Ann\nBoard:\n*000\n0000\n000*\nEvents:\n"
    b"0.00 lc (56 8)\n0.50 lr (56 8)\n1.00 lc (8 40)\n1.50 lr (8 40)",
    b"3x2x1\n1HH\nHHH\n",
    bytes([4, 4, 0, 2, 0, 0, 3, 3]),
)
QUERIES: dict[str, dict[str, list[str]]] = {
    "/api/replays": {"name": ["a.rawvf", "a.mbf", "a.evf", "a.avf"]},
    "/profile": {"page": ["1", "99999"], "chart": ["beginner"]},
    "/rankings": {
        "level": list(RECORDS.rankings.levels if RECORDS.rankings else ()),
        "table": list(RECORDS.rankings.categories if RECORDS.rankings else ()),
        "period": list(records.PERIODS),
        "imported": ["0", "1"],
        "page": ["1", "99999"],
    },
    "/puzzles/booklet.pdf": {
        "kind": ["mines", "lights"],
        "size": ["5x5"],
        "difficulty": ["easy"],
        "count": ["1"],
        "paper": ["a4", "letter"],
        "seed": ["7"],
    },
}
FIELDS: dict[str, list[Any]] = {
    "game": list(GAMES),
    "size": ["5x5", "beginner", "6x5/6"],
    "level": ["beginner"],
    "computer": [None, "easy"],
    "name": ["Ann", "Bo"],
    "password": ["a long password"],
    "day": ["2026-03-01", "0001-01-01", "9999-12-31"],
    "game_id": ["5x5:y", "5x5:BBBBBBBBBBBBaBBBBBBBBBBBB"],
    "rows": [["1H", "HH"], ["8F", "H0"]],
    "mines": [1, 2],
    "step": [0, 1],
}
"""Values that a field's type alone would hardly lead to."""


def quoted(value: object) -> str:
    return quote(str(value), safe="", errors="surrogatepass")


def describe(rooms: list[str], code: str, *, loose: bool) -> Json:
    """A loose one allows whatever a field's type does. The second room is a lost Minesweeper."""
    now_ms = time.time_ns() // 10**6
    in_paths = {
        "room_id": rooms,
        "game": list(GAMES),
        "kind": sorted({kind for listing in GAMES.values() for kind in listing.advice}),
        "form": ["csv", "json"],
    }
    queries = QUERIES | {"/join": {"code": [code, "2222-2222"]}}
    known = FIELDS | {"samples": [[[now_ms, 0.5, 0.5], [now_ms + 1, -3, 999]]]}
    paths: Json = {}
    for module in pkgutil.iter_modules(routes.__path__):
        for route in import_module(f"{routes.__name__}.{module.name}").router.routes:
            path = route.path
            values = [("path", name, in_paths[name]) for name in re.findall(r"{(\w+)}", path)]
            if "/review" in path and path.startswith("/api/") and not loose:
                values = [("path", "room_id", rooms[1:2])]
            values += [("query", *query) for query in queries.get(path, {}).items()]
            operation: Json = {"responses": {"default": {"description": "Anything but a 5xx."}}}
            operation["parameters"] = [
                {"in": place, "name": name, "required": True, "schema": {"enum": choices}}
                for place, name, choices in values
            ]
            if path in BODIES:
                content = {"application/json": {"schema": _shape(BODIES[path], known, loose)}}
                operation["requestBody"] = {"required": True, "content": content}
            elif path in UPLOADS:
                content = {"text/plain": {"schema": {"type": "string"}}}
                operation["requestBody"] = {"required": True, "content": content}
            paths.setdefault(path, {})[min(route.methods).lower()] = operation
    return {"openapi": "3.1.0", "info": {"title": "Sapper", "version": "0"}, "paths": paths}


def _shape(cls: type, known: dict[str, list[Any]], loose: bool) -> Any:
    whole = TypeAdapter(cls).json_schema()
    named = whole.pop("$defs", {})

    def filled(part: Any) -> Any:
        if isinstance(part, list):
            return [filled(it) for it in part]
        if not isinstance(part, dict):
            return part
        if "$ref" in part:
            return filled(named[part["$ref"].rpartition("/")[2]])
        part = {key: filled(value) for key, value in part.items()}
        if properties := part.get("properties"):
            part["additionalProperties"] = False
            for name in sorted(properties.keys() & known.keys()):
                properties[name] = {"anyOf": [{"enum": known[name]}, *[properties[name]] * loose]}
            if "options" in properties:
                shapes = [_shape(listing.options, known, loose) for listing in GAMES.values()]
                properties["options"] = {"anyOf": shapes}
        return part

    return filled(whole)


def commands(kind: str, cls: type) -> st.SearchStrategy[Json]:
    """Well-formed commands, with numbers that mostly lie on a board."""
    hints = get_type_hints(cls)
    parts = {field.name: _values(hints[field.name]) for field in fields(cls)}
    return st.fixed_dictionaries({"kind": st.just(kind), **parts})


def _values(hint: Any) -> st.SearchStrategy[Any]:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Literal:
        return st.sampled_from(parts)
    if origin in (Union, UnionType):
        return st.one_of(*map(_values, parts))
    if origin is tuple and parts[-1] is ...:
        return st.lists(_values(parts[0]), max_size=3)
    if origin is tuple:
        return st.tuples(*map(_values, parts)).map(list)
    return st.integers(0, 5) if hint is int else st.from_type(hint)
