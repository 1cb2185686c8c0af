import json
import os
import sys

import pytest

from tests.support.command import refusal, sapper
from tests.support.screenshots import drawn, encoded, played


def test_json_gives_every_chance_and_the_safe_squares():
    status, output, errors = sapper("solve", "-", "--mines", 1, "--json", stdin=b"1HH\nHHH")
    answer = json.loads(output)
    assert (status, errors) == (0, "")
    assert answer["probability"][1] == pytest.approx([1 / 3, 1 / 3, 0])
    assert sorted(answer["moves"]) == [[0, 2], [1, 2]]
    assert (answer["rows"], answer["doubtful"]) == (["1HH", "HHH"], [])


def test_a_picture_is_shown_as_text_and_gets_the_mines_of_its_level():
    rows = played(1, width=9, height=9, mines=10, clicks=3)
    picture = encoded(drawn(rows, side=30, margin=40))
    status, output, errors = sapper("solve", "-", "--json", stdin=picture)
    answer = json.loads(output)
    assert (status, answer["rows"]) == (0, list(rows))
    assert sum(map(sum, answer["probability"])) == pytest.approx(10)
    assert "9x9" in errors
    assert "uses the 10 mines" in errors


def test_the_drawing_reads_without_colour(tmp_path):
    (tmp_path / "a.mine").write_text("4x2x1\r\n01h1\r\n01hh\r\n", "utf-16")
    _, output, _ = sapper("solve", tmp_path / "a.mine")
    lines = [line.split() for line in output.splitlines()]
    assert ["1|", ".", "1", "50%", "1"] in lines
    assert ["2|", ".", "1", "50%", "ok"] in lines
    assert "1 safe square: row 2, column 4." in output


def test_a_number_that_cannot_be_met_is_traced_to_its_line():
    assert "stdin, line 5:" in refusal("solve", "-", stdin=b"3x3x4\nHHH\nHHH\n\nHH4")


def test_a_missing_file_is_named(tmp_path):
    assert "absent.mine cannot be read" in refusal("solve", tmp_path / "absent.mine")


@pytest.mark.skipif(sys.platform == "win32", reason="it needs preexec_fn")
def test_a_closed_stdin_is_named():
    assert "stdin cannot be read" in refusal("solve", "-", preexec_fn=lambda: os.close(0))
