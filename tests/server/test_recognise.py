"""Where a dropped or pasted file leads."""

import pytest

from tests.puzzles.test_lights_formats import GAME_ID, JANKO, LINK, SAVED
from tests.support.client import Client
from tests.support.replays import WIN, rawvf

ANALYSIS, WATCH = ("/minesweeper/analyse", None), ("/replays", "/api/replays?watch=1")
LAYOUT = bytes([4, 3, 0, 2, 0, 0, 3, 2])


def recognise(client, data, **query):
    return client.http.post("/api/recognise", content=data, params=query)


@pytest.mark.parametrize(
    ("data", "leads_to"),
    [
        ("3x2x1\n1HH\nHHH", ANALYSIS),
        ("..1x\n..2x\n111x\nxxxx", ANALYSIS),
        (b"\x89PNG\r\n\x1a\n", ANALYSIS),
        (LAYOUT, WATCH),
        (rawvf(*WIN), WATCH),
        *((text, (None, None)) for text in ["", "42", "...", "See you at 5.", b"\0\xff\x80"]),
        ("https://example.com/game.avf", (None, None)),
    ],
    ids=range(11),
)
def test_data_is_told_apart_by_its_content(client, data, leads_to):
    found = recognise(client, data).json()
    assert (found["page"], found["route"]) == leads_to


@pytest.mark.parametrize("data", [GAME_ID, LINK, JANKO, SAVED.encode("utf_16")], ids=range(4))
def test_a_lights_puzzle_leads_to_its_route(client, data):
    found = recognise(client, data).json()
    assert (found["route"], found["body"]) == ("/api/puzzles/load", {"game_id": GAME_ID})


def test_a_damaged_puzzle_and_a_huge_file_are_refused(client):
    assert "49 squares" in recognise(client, LINK[:-4]).json()["error"]
    assert recognise(client, bytes(4 * 2**20 + 1)).status_code == 413


def test_only_the_askers_own_game_in_progress_counts_as_playing(client, server):
    room = client.create("minesweeper", size="expert")

    def playing(asker):
        return recognise(asker, LINK, at=f"/minesweeper/{room}").json()["playing"]

    assert not playing(client)
    client.play(room, "open", square=[0, 0])
    assert (playing(client), playing(Client(server))) == (True, False)
    client.play(room, "give_up")
    assert not playing(client)
