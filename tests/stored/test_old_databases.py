"""What a released Sapper stored opens, whole, in this one."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sapper.catalog import GAMES
from sapper.rooms.match.events import EVENTS, PREFIX
from sapper.store.backup import restore
from tests.support.client import Client
from tests.support.server import Server

RECORDED = sorted(Path(__file__).parent.glob("*.db"))


def cut_to(shape, value):
    """`value` without the keys that later versions have added."""
    if isinstance(shape, dict):
        return {key: cut_to(shape[key], value[key]) for key in shape}
    if isinstance(shape, list):
        return [cut_to(*pair) for pair in zip(shape, value, strict=True)]
    return value


@pytest.mark.parametrize("file", RECORDED, ids=lambda file: file.stem)
def test_every_game_looks_as_it_did(file, tmp_path, place):
    copy = Path(shutil.copy(file, tmp_path))
    if isinstance(place, Path):
        place = copy
    else:
        restore(copy, place)
        assert copy.read_bytes() == file.read_bytes()
    server = Server(place)
    try:
        client = Client(server)
        for room, view in json.loads(file.with_suffix(".json").read_text()).items():
            assert cut_to(view, client.view(room)) == view
    finally:
        server.kill()


def test_the_recorded_databases_hold_every_kind_of_event():
    stored = set()
    for file in RECORDED:
        with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as connection:
            rows = connection.execute("SELECT game, events FROM log JOIN rooms ON id = room")
            stored |= {(game, event["kind"]) for game, log in rows for event in json.loads(log)}
    of_matches = {(game, kind) for game, kind in stored if kind.startswith(PREFIX)}
    assert {kind for _, kind in of_matches} == {PREFIX + kind for kind in EVENTS.classes}
    assert stored - of_matches == {
        (name, kind) for name, game in GAMES.items() for kind in game.events.classes
    }
