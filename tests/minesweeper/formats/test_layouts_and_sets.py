"""Layouts as text and sets of games, in Python, in the command and on the server."""

import json
from dataclasses import asdict

import pytest

from sapper.minesweeper import read_replays
from sapper.minesweeper.formats import evfs
from sapper.minesweeper.formats.replay import MAX_SET_GAMES, read_file
from tests.support.command import sapper
from tests.support.replays import rawvf, sample

LAYOUTS = ("mbf-hex.txt", "ptta-link.txt", "tatham-mines-id.txt")
MINES = {(0, 3), (0, 5), (2, 2), (2, 5), (3, 3)}
SET = sample("two-games.evfs")


@pytest.mark.parametrize("encoding", ["utf_8", "utf_8_sig", "utf_16"])
@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_is_read_however_it_was_saved(name, encoding):
    data = f"  {sample(name).decode()}\r\n".encode(encoding)
    assert read_file(data).mines == MINES
    [layout] = read_replays(data)
    assert (layout.width, layout.height, layout.bbbv, layout.won) == (6, 4, 10, None)


@pytest.mark.parametrize(
    "text",
    [
        "0604000503000500020205020303",
        "https://example.org/?m=2G148&b=0604#top",
        "https://example.org/mines.html#6x4%3A0%2C0%2Cmcfd5a8",
        "6x4n5:0,0,u140244",
    ],
)
def test_other_spellings_of_a_layout(text):
    assert read_file(text.encode()).mines == MINES


def test_a_link_can_name_a_level():
    layout = read_file(b"?b=3&m=" + b"0" * 95 + b"1")
    assert (layout.width, layout.height, layout.mines) == (30, 16, {(15, 29)})


def test_a_game_id_keeps_its_first_click():
    assert read_file(b"6x4:4,1,mcfd5a8").safe_start() == (1, 4)


LARGE = rawvf("lc 0 0", "lr 0 0", rows=["*" + "0" * 99] * 100) + b"\n"
REFUSED = {
    "not a whole MBF layout": b"06 04 00 05 03 00 05",
    "off the board": b"06 04 00 01 09 00",
    "m must be 5 digits": b"?b=64&m=2g14",
    "b=123 is neither": b"?b=123&m=2g148",
    "several links": b"?b=64&m=2g148 ?b=64&m=2g140",
    "6 hexadecimal digits": b"6x4:0,0,mcfd5",
    "not on a safe square": b"6x4:3,0,mcfd5a8",
    "random seed": b"9x9n10#12345",
    "cut off": SET[:-40],
    "game 3 of the set is not an EVF": SET + b"name\0\0\0\0\1x" + bytes(32),
    "at most 500 games": SET + SET[3:] * (MAX_SET_GAMES // 2),
    "at most 250,000 squares": LARGE * 26,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(ValueError, match=cause):
        read_replays(REFUSED[cause])


def test_the_command_and_the_function_give_each_game_of_a_set():
    games = read_replays(SET)
    assert [(it.won, it.seconds, it.bbbv) for it in games] == [(False, 0.2, 10), (True, 1.8, 10)]
    status, output, _ = sapper("replay", "-", "--json", stdin=SET)
    assert status == 0
    assert list(map(json.loads, output.splitlines())) == [
        {"file": "-", **asdict(game)} for game in games
    ]


def test_every_game_of_a_set_is_stored_once(client):
    first = client.http.post("/api/replays?watch=1", content=SET).json()
    assert (first["won"], first["kept"]) == (False, "watched")
    [file] = client.http.post("/api/replays/batch", params={"size": len(SET)}, content=SET).json()
    assert [(game["won"], game["new"]) for game in file["games"]] == [(False, False), (True, False)]
    alone = client.http.post("/api/replays", content=evfs.read(SET).files[1]).json()
    assert alone["id"] == file["games"][1]["id"]


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_starts_a_game(client, name):
    answer = client.http.post("/api/replays?watch=1", content=sample(name)).json()
    assert (answer["bbbv"], answer["address"]) == (10, f"/minesweeper/{answer['id']}")
    assert client.http.get(answer["address"]).status_code == 200
    with client.join(answer["id"]) as line:
        assert "its layout came from a file" in line.snapshot["view"]["unranked"]


@pytest.mark.parametrize("name", ["llama-win.rawvf", "no-board-line.rawvf"])
def test_a_replay_is_watched(client, name):
    answer = client.http.post("/api/replays?watch=1", content=sample(name)).json()
    assert (answer["kept"], answer["chord"]) == ("watched", 3)
    view = client.view(answer["id"])
    assert (view["status"], view["elapsed_ms"]) == ("won", 4500)
