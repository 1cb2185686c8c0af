"""What a released Sapper stored opens, whole, in this one."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from sapper.catalog import GAMES
from sapper.minesweeper.race import events as race_events
from sapper.minesweeper.web.race.store import RACE
from sapper.rooms.match.events import EVENTS, PREFIX
from sapper.store import tables
from sapper.store.backup import restore
from tests.stored.answers import ANSWERS, post, read
from tests.support.client import Client
from tests.support.daily import Clock, ask
from tests.support.server import Server

RECORDED = sorted(Path(__file__).parent.glob("*.db"))
WITH_ANSWERS = [file for file in RECORDED if file.stem >= "0009"]


def cut_to(shape, value):
    """`value` without the keys that later versions have added."""
    if isinstance(shape, dict):
        return {key: cut_to(shape[key], value[key]) for key in shape}
    if isinstance(shape, list):
        return [cut_to(*pair) for pair in zip(shape, value, strict=True)]
    return value


def opened_at(place, file, tmp_path):
    """Where a server finds a copy of the file."""
    copy = Path(shutil.copy(file, tmp_path))
    if isinstance(place, Path):
        return copy
    restore(copy, place)
    assert copy.read_bytes() == file.read_bytes()
    return place


def recorded_rows(query, table="rooms"):
    """From all the files that have the table."""
    for file in RECORDED:
        with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as connection:
            if connection.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone():
                yield from connection.execute(query)


@pytest.mark.parametrize("file", RECORDED, ids=lambda file: file.stem)
def test_every_game_looks_as_it_did(file, tmp_path, place):
    server = Server(opened_at(place, file, tmp_path))
    try:
        client = Client(server)
        for room, view in json.loads(file.with_suffix(".json").read_text()).items():
            assert cut_to(view, client.view(room)) == view
    finally:
        server.kill()


@pytest.mark.parametrize("file", WITH_ANSWERS, ids=lambda file: file.stem)
def test_a_player_finds_all_that_they_left_and_can_go_on(file, tmp_path, place):
    recorded, clock = json.loads(file.with_suffix(ANSWERS).read_text()), Clock(tmp_path)
    # Watched imports and daily tables expire, so the server goes back to the day of the answers.
    clock.next_day((date.fromisoformat(recorded["today"]) - clock.today).days)
    server = clock.serve(opened_at(place, file, tmp_path))
    try:
        client = Client(server)
        client.http.cookies.set("sapper", recorded["cookie"])
        for address, answer in recorded["answers"].items():
            assert cut_to(answer, read(client, address)) == answer, address

        elsewhere, history = Client(server), read(client, "/api/history.json")
        post(elsewhere, "/api/account/sign-in", **recorded["credentials"])
        assert read(elsewhere, "/api/history.json") == history
        assert post(elsewhere, "/api/replays/claim") == {"games": 1}
        assert len(read(client, "/api/history.json")) == len(history) + 1

        daily = recorded["daily"]
        assert ask(elsewhere, day=daily["day"]) == daily["room"]
        assert server.mines(ask(Client(server), day=daily["day"])) == server.mines(daily["room"])
    finally:
        server.kill()


def test_the_present_revision_is_recorded():
    query = "SELECT version_num FROM alembic_version"
    assert (tables.REVISION,) in set(recorded_rows(query, "alembic_version"))


def test_the_recorded_databases_hold_every_kind_of_event():
    rows = recorded_rows("SELECT game, events FROM log JOIN rooms ON id = room")
    stored = {(game, event["kind"]) for game, log in rows for event in json.loads(log)}
    of_matches = {(game, kind) for game, kind in stored if kind.startswith(PREFIX)}
    assert {kind for _, kind in of_matches} == {PREFIX + kind for kind in EVENTS.classes}
    codecs = {name: game.events for name, game in GAMES.items()} | {RACE: race_events.EVENTS}
    assert stored - of_matches == {
        (name, kind) for name, codec in codecs.items() for kind in codec.classes
    }


def test_the_recorded_databases_hold_a_row_of_every_lasting_table():
    emptied_at_start = tables.uncounted.name, tables.unscored.name
    lasting = tables.metadata.tables.keys() - {*tables.TRANSIENT, *emptied_at_start}
    assert {it for it in lasting if any(recorded_rows(f"SELECT 1 FROM {it}", it))} == lasting


def test_the_recorded_databases_hold_every_exported_kind_of_progress():
    stored = list(recorded_rows("SELECT game, key FROM progress", "progress"))
    for name, listing in GAMES.items():
        for prefix in listing.progress.exported:
            assert any(game == name and key.startswith(prefix) for game, key in stored), prefix
