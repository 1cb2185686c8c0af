import json
import subprocess
import sys
from importlib.util import find_spec

import pytest

from sapper.minesweeper import events as ev
from sapper.minesweeper.formats.export import to_evf
from sapper.minesweeper.formats.recording import ReplayError
from sapper.minesweeper.formats.replay import facts, game_on, read_file
from sapper.solver.layout import Layout
from tests.support.play import Play
from tests.support.replays import EXPECTED, needs_real_files, real

# It aborts its whole process on a file that it dislikes, so it gets a process of its own.
ORACLE = """
import json, sys, ms_toollib
for file in sys.argv[1:]:
    video = getattr(ms_toollib, file[-3:].title() + "Video")(file)
    video.parse()
    video.analyse()
    video.current_time = 1e6
    print(json.dumps({
        "seconds": video.rtime, "bbbv": video.bbbv, "won": video.bbbv_solved == video.bbbv,
        "left": video.left, "right": video.right, "chord": video.double, "by": video.software,
    }))
"""
needs_oracle = pytest.mark.skipif(not find_spec("ms_toollib"), reason="ms-toollib is not installed")
QUESTION_MARKS = "avf-beg-5.avf"
"""Its export has one right click fewer: the one that cleared a question mark."""
SHARED_KEYS = ("seconds", "bbbv", "won", "left", "right", "chord")


def oracle(folder, files):
    for name, data in files.items():
        (folder / name).write_bytes(data)
    command = [sys.executable, "-c", ORACLE, *files]
    done = subprocess.run(command, cwd=folder, capture_output=True, timeout=100)
    assert done.returncode == 0, done.stderr
    return list(map(json.loads, done.stdout.splitlines()))


def shared(found):
    return {key: found[key] for key in SHARED_KEYS}


def played(commands):
    """The steps of a game on a small known layout, from commands by their times."""
    start = game_on(Layout(4, 3, frozenset({(0, 0), (2, 3)})), b"secret")
    game = Play("minesweeper", events=start)
    return [(0, start), *((ms, game.do(command, ms)) for ms, command in commands.items())]


WINDING = {
    900: ev.Mark((2, 3), "F"),
    1000: ev.Open((0, 3)),
    1100: ev.Mark((2, 0), "F"),
    1200: ev.Mark((2, 0), "?"),
    1300: ev.Mark((2, 0), "H"),
    2000: ev.Pause(),
    9000: ev.Resume(),
    9500: ev.Open((0, 0)),
    12000: ev.Undo(),
    12100: ev.Chord((1, 3)),
    12345: ev.Open((2, 0)),
}


def test_pauses_question_marks_and_undone_moves_are_left_out():
    path = [(1500, 1.25, 0.5), (5000, 2.0, 2.0), (9250, 0.75, 0.25)]
    replay = read_file(to_evf(played(WINDING), path, "Zoë"))
    found = facts(replay)
    assert list(shared(found).values()) == [1.845, 2, True, 2, 3, 1]
    assert (found["player"], found["mode"], found["program"][:6]) == ("Zoë", "cheat", "Sapper")
    assert {(500, 1.25, 0.5), (1250, 0.75, 0.25)} <= set(replay.path)
    assert (2.0, 2.0) not in [sample[1:] for sample in replay.path]


def test_a_game_that_was_given_up_keeps_its_time():
    found = facts(read_file(to_evf(played({10: ev.Open((0, 3)), 760: ev.GiveUp()}), [], "")))
    assert (found["won"], found["seconds"], found["mode"]) == (False, 0.75, "known layout")


@pytest.mark.parametrize(
    ("commands", "cause"),
    [
        ({1: ev.Abandon()}, "no square"),
        ({1: ev.Open((0, 0)), 2: ev.Undo(), 9: ev.GiveUp()}, "no square"),
        ({1: ev.Mark((2, 3), "F"), 2: ev.Open((0, 0)), 3: ev.Undo(), 9: ev.GiveUp()}, "no square"),
        ({1: ev.Open((0, 3)), 10**8: ev.GiveUp()}, "4 hours"),
    ],
)
def test_a_game_that_evf_cannot_hold_is_refused(commands, cause):
    with pytest.raises(ReplayError, match=cause):
        to_evf(played(commands), [], "")


@needs_oracle
def test_another_reader_opens_a_played_game(tmp_path):
    games = [WINDING, {5: ev.Open((0, 3)), 700: ev.Open((0, 0)), 900: ev.GiveUp()}]
    files = {f"{n}.evf": to_evf(played(game), [], "Zoë") for n, game in enumerate(games)}
    for data, theirs in zip(files.values(), oracle(tmp_path, files), strict=True):
        assert shared(theirs) == shared(facts(read_file(data)))
        assert theirs["by"].startswith("Sapper ")


@needs_oracle
@needs_real_files
def test_both_readers_find_a_real_game_unchanged_by_export(tmp_path):
    games = [line for line in EXPECTED if line["seconds"] < 35 and line["file"] != QUESTION_MARKS]
    replays = {line["file"]: read_file(real(line["file"])) for line in games}
    files = {f"{name}.evf": to_evf(game.steps, game.path, "") for name, game in replays.items()}
    for line, data, theirs in zip(games, files.values(), oracle(tmp_path, files), strict=True):
        assert shared(facts(read_file(data))) == shared(line), line["file"]
        assert shared(theirs) == shared(line), line["file"]


@needs_oracle
@needs_real_files
def test_another_reader_agrees_on_each_binary_format(tmp_path):
    names = ("avf-exp-4.avf", "evf-exp-3.evf", "mvf-exp-1.mvf", "rmv-exp-2.rmv")
    files = {name: real(name) for name in names}
    ours = [shared(facts(read_file(data))) for data in files.values()]
    assert list(map(shared, oracle(tmp_path, files))) == ours
