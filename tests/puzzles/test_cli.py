import json
import re

import pypdfium2
import pytest

from sapper.core.grid import Grid
from sapper.puzzles.kinds import make
from tests.support.command import refusal, sapper

SMALL = ("--size", "6x5", "--difficulty", "easy")


def test_json_and_a_booklet_hold_the_puzzles_of_the_seed(tmp_path):
    file = tmp_path / "old.pdf"
    file.write_text("old")
    options = ("--count", 3, "--seed", 7, "--paper", "Letter", "--json", "-o", file)
    status, output, _ = sapper("puzzle", "lights", *SMALL, *options)
    answers = [json.loads(line) for line in output.splitlines()]
    assert (status, [answer["seed"] for answer in answers]) == (0, ["7", "7-2", "7-3"])
    for answer in answers:
        puzzle = make("lights", Grid(6, 5), "easy", answer["seed"])
        assert tuple(answer["rows"]) == puzzle.clues.rows
        assert set(map(tuple, answer["solution"])) == puzzle.solution
    assert [page.get_size() for page in pypdfium2.PdfDocument(file.read_bytes())] == [
        (612, 792)
    ] * 3  # The puzzles, a blank back, and the solutions.
    assert list(tmp_path.iterdir()) == [file]


def test_text_shows_the_total_and_the_seed_that_was_drawn():
    _, output, _ = sapper("puzzle", "mines", *SMALL)
    total, seed = re.search(r"1\. Mines, 6x5, easy, (\d+) mines?, seed (\d+)", output).groups()
    clues = make("mines", Grid(6, 5), "easy", seed).clues
    rows = [re.sub(r"[|\s]", "", line) for line in output.splitlines() if line.startswith("|")]
    assert (tuple(rows), int(total)) == (clues.rows, clues.total)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("-o", "absent/new.pdf"), "its folder does not exist"),
        (("-o", "."), "is a folder"),
        (("-o", "notes.txt"), "must end in .pdf"),
        (("-o", "old.pdf", "--count", 1001), "1 to 1,000"),
    ],
)
def test_a_refusal_comes_before_any_puzzle_and_touches_no_file(tmp_path, options, cause):
    (tmp_path / "old.pdf").write_text("old")
    assert cause in refusal("puzzle", "mines", "--json", *options, cwd=tmp_path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("old.pdf", "old")]
