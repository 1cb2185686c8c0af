import shutil
import subprocess

import pytest

from sapper.puzzles import lights
from sapper.puzzles.puzzle import Clues, Marks, PuzzleError

TATHAM = shutil.which("sgt-lightup") or shutil.which("/usr/games/sgt-lightup")
WEB = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/lightup.html"
ROWS = ("......", "..4...", "....2.", ".0....", "...1..", "......")


@pytest.mark.parametrize(
    "text",
    [
        "6x6:h4g2b0g1h",
        "\ufeff 6x6:h4g2\r\nb0g1h\r\n",
        "6 × 6 : h4g2b0g1h\u200b\xa0",
        '"6X6:h4g2b0g1h"',
        "“6x6:h4g2b0g1h”.",
        "Game ID: 6x6:h4g2b0g1h",
        "6x6b20s4d0:h4g2b0g1h",
        "6:h4g2b0g1h",
        "6x6:dd4g2b0g1h",
        "#6x6:h4g2b0g1h",
        f"{WEB}#6x6:h4g2b0g1h",
        f"<{WEB}#6x6%3Ah4g2b0g1h>",
    ],
)
def test_an_id_is_read_as_people_paste_it(text):
    assert lights.from_game_id(text) == Clues("lights", ROWS)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a Light Up game ID"),
        (WEB, "not a Light Up game ID"),
        ("7x7#123", "random seed"),
        (f"{WEB}#7x7b20s4d0%23123", "random seed"),
        ("31x5:a", "from 2 to 30"),
        ("1x5:e", "from 2 to 30"),
        ("999999999x999999999:a", "from 2 to 30"),
        ("6x6:h4g2b0g1g", "36 squares, but this game ID describes 35"),
        ("6x6:h4g2b0g1i", "describes 37"),
        ("6x6:h5g2b0g1h", "not with '5'"),
        ("6x6:H4G2B0G1H", "not with 'H'"),
        pytest.param("6x6:" + "z" * 5000, "at most 4000", id="long"),
    ],
)
def test_a_bad_id_is_refused_with_its_cause(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        lights.from_game_id(text)


def test_width_comes_first_and_long_runs_are_split():
    clues = Clues("lights", ("." * 15, "." * 13 + "#0"))
    assert lights.to_game_id(clues) == "15x2:zbB0"
    assert lights.from_game_id("15x2:zbB0") == clues


@pytest.mark.skipif(not TATHAM, reason="sgt-lightup is absent: install sgt-puzzles")
@pytest.mark.parametrize("parameters", ["2x2b20s0d0", "7x7b20s4d0", "12x6b20s2d1", "7x7b20s4d2"])
def test_tathams_puzzles_are_solved_and_copied_unchanged(parameters):
    made = subprocess.check_output([TATHAM, "--generate", "4", f"{parameters}#1"], text=True)
    assert len(made.split()) == 4
    for game_id in made.split():
        clues = lights.from_game_id(game_id)
        assert lights.to_game_id(clues) == game_id
        assert lights.check_marks(clues, Marks(lights.solve(clues))).solved
