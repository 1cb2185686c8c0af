import json
from pathlib import Path

import pytest

from sapper.puzzles import lights
from sapper.puzzles.puzzle import PuzzleError
from tests.support.command import refusal, sapper

FILES = Path(__file__).with_name("files")
GAME_ID = "7x7:h2bBBb1a1eBBBe2aBb2Bb1h"
SAMPLES = ["akari-puzzlink.txt", "akari-janko.txt", "lightup.sav"]
LINK, JANKO, SAVED = ((FILES / name).read_text() for name in SAMPLES)
ROWS = lights.from_game_id(GAME_ID).rows


@pytest.mark.parametrize(
    "text",
    [
        LINK,
        f"<{LINK.strip()}>",
        LINK.replace("https://puzz.link/p?akari", "http://pzv.jp/p.html?lightup"),
        JANKO,
        JANKO.replace(" ", "\t").replace("\n", "\r\n"),
        f"[problem]\n{JANKO}[solution]\no - - - - - -\n",
        "\n".join(["Akari number 12", *ROWS, "Have fun!"]),
        SAVED,
        SAVED.replace("\n", "\r\n"),
        SAVED.replace("PARAMS  :10:7x7", "PARAMS  :10:9x9"),
    ],
    ids=range(10),
)
def test_every_form_gives_the_same_puzzle(text):
    assert lights.to_game_id(lights.from_game_id(text)) == GAME_ID


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("https://puzz.link/p?akari/3/2/6.ha", ("1.#", "..0")),
        ("2 3\n1 - x\n- - 0", ("1.#", "..0")),
        ("1#.\n...", ("1#.", "...")),
        ("2 2\n. .", ("22", "..")),
    ],
)
def test_rows_and_columns_are_not_mixed_up(text, rows):
    assert lights.from_game_id(text).rows == rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LINK[:-4], "49 squares, but this address describes 38"),
        (LINK.replace("akari", "nurikabe"), "its genre is nurikabe"),
        (LINK.replace("/7/7/", "/31/7/"), "from 2 to 30"),
        (SAVED.replace("8:Light Up", "5:Mines"), "saved game of Mines"),
        (SAVED[: SAVED.index("BBB")], "no whole DESC line"),
        (JANKO.replace("7 7", "8 7"), "size 8 by 7, but 7 rows of 7"),
        ("...\n.7.\n...", "Line 2 has the mark '7'"),
        ("...\n..\n...", "Line 2 has 2 squares"),
        ("..-\n-..", "both . and -"),
        ("..\n" * 31, "from 2 to 30"),
        ("." * 200_001, "at most 200000"),
    ],
    ids=range(11),
)
def test_a_damaged_puzzle_is_refused_with_its_cause(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        lights.from_game_id(text)


@pytest.mark.parametrize("encoding", ["utf_8_sig", "utf_16"])
def test_the_command_solves_a_file_and_reads_its_own_output(tmp_path, encoding):
    file = tmp_path / "puzzle.txt"
    file.write_text(sapper("puzzle", "lights", "--load", FILES / "lightup.sav")[1], encoding)
    answer = json.loads(sapper("puzzle", "lights", "--load", file, "--json")[1])
    assert (answer["game_id"], tuple(answer["rows"])) == (GAME_ID, ROWS)
    assert set(map(tuple, answer["solution"])) == lights.solve(lights.from_game_id(GAME_ID))


def test_the_command_names_the_file_that_it_refuses(tmp_path):
    file = tmp_path / "open.txt"
    file.write_text("..\n..")
    assert "open.txt: This puzzle has several" in refusal("puzzle", "lights", "--load", file)
    assert "of the kind lights" in refusal("puzzle", "mines", "--load", file)


def test_the_route_loads_every_form_up_to_the_largest_size(client):
    largest = "\n".join(row.ljust(30, "#") for row in (*ROWS, *[""] * 23))
    for text in (LINK, JANKO, SAVED, (FILES / "lightup-24x14.txt").read_text(), largest):
        client.http.post("/api/puzzles/load", json={"game_id": text}).raise_for_status()
