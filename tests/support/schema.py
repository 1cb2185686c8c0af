"""What the OpenAPI document cannot tell the fuzzer: values that get past the first checks."""

import time
from copy import deepcopy
from dataclasses import fields
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from hypothesis import strategies as st
from pydantic import TypeAdapter

from sapper.catalog import GAMES
from tests.support.client import Json

FILES = (
    b"RawVF_Version: Rev6\nWidth: 4\nHeight: 3\nPlayer: Ann\nBoard:\n*000\n0000\n000*\nEvents:\n"
    b"0.00 lc (56 8)\n0.50 lr (56 8)\n1.00 lc (8 40)\n1.50 lr (8 40)",
    b"3x2x1\n1HH\nHHH\n",
    bytes([4, 4, 0, 2, 0, 0, 3, 3]),
)
QUERIES: dict[str, list[str]] = {
    "name": ["a.rawvf", "a.mbf", "a.evf", "a.avf"],
    "page": ["1", "99999"],
    "chart": ["beginner"],
    "game": ["minesweeper"],
    "level": ["beginner", "intermediate", "expert", "sum"],
    "table": ["general", "nf", "no-guess"],
    "period": ["today", "month", "all"],
    "imported": ["0", "1"],
    "changes": ["0", "1"],
    "kind": ["mines", "lights"],
    "size": ["5x5"],
    "difficulty": ["easy"],
    "count": ["1"],
    "paper": ["a4", "letter"],
    "seed": ["7"],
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


def with_likely_values(
    document: Json, rooms: list[str], race: str, code: str, *, loose: bool
) -> Json:
    """A loose one also allows whatever a field's type does. `rooms[1]` is a lost Minesweeper."""
    document, now_ms = deepcopy(document), time.time_ns() // 10**6
    in_path = {
        "room_id": rooms,
        "race_id": [race],
        "seat": [0, 1, 2],
        "game": list(GAMES),
        "kind": sorted({kind for listing in GAMES.values() for kind in listing.advice}),
        "form": ["csv", "json"],
    }
    in_query = QUERIES | {"code": [code, "2222-2222"], "resume": rooms}
    # Minesweeper's section of the profile reads these, and the shared route does not know them.
    document["paths"]["/profile"]["get"]["parameters"].extend(
        {"in": "query", "name": name, "schema": {"type": "string"}} for name in ("chart", "span")
    )
    for path, operations in document["paths"].items():
        needs_lost_game = path.startswith(("/api/games/{room_id}/review", "/minesweeper/"))
        for operation in operations.values():
            for parameter in operation.get("parameters", ()):
                known = in_path if parameter["in"] == "path" else in_query
                if values := known.get(name := parameter["name"]):
                    values = rooms[1:2] if name == "room_id" and needs_lost_game else values
                    parameter.update(required=True, schema={"enum": values})

    schemas = document["components"]["schemas"]
    options = [_options_schema(game, schemas) for game in GAMES]
    schemas["NewGame"]["properties"]["options"] = {"anyOf": options}
    in_body = FIELDS | {"samples": [[[now_ms, 0.5, 0.5], [now_ms + 1, -3, 999]]]}
    for schema in [*schemas.values(), *options]:
        properties = schema.get("properties", {})
        for name in sorted(properties.keys() & in_body.keys()):
            properties[name] = {"anyOf": [{"enum": in_body[name]}, *[properties[name]] * loose]}
    return document


def _options_schema(game: str, schemas: Json) -> Json:
    """Adds the schemas that it refers to."""
    template = f"#/components/schemas/{game}{{model}}"
    schema = TypeAdapter(GAMES[game].options).json_schema(ref_template=template)
    schemas |= {game + name: part for name, part in schema.pop("$defs", {}).items()}
    return {**schema, "additionalProperties": False}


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
