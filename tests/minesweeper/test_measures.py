import json
import random
import subprocess
import sys
from functools import reduce

import pytest

from sapper.core.grid import Grid, find
from sapper.core.scores import Score
from sapper.minesweeper import events as ev
from sapper.minesweeper import review, stats
from sapper.minesweeper.formats.export import to_evf
from sapper.minesweeper.formats.replay import game_on, read_file
from sapper.minesweeper.measures import MEASURES, values
from sapper.minesweeper.messages import Statistics
from sapper.minesweeper.running_measures import running_measures
from sapper.minesweeper.state import apply, begin
from sapper.solver.layout import Layout
from sapper.solver.zini import zini
from tests.support.play import Play
from tests.support.replays import EXPECTED, needs_real_files, real

ms_toollib = pytest.importorskip("ms_toollib")

# It aborts its whole process on a file that it dislikes, so it gets a process of its own.
ORACLE = """
import json, sys, ms_toollib
names = json.loads(sys.argv[1])
for file in sys.argv[2:]:
    video = getattr(ms_toollib, file[-3:].title() + "Video")(file)
    video.parse()
    video.analyse()
    video.current_time = 1e6
    print(json.dumps({ours: getattr(video, theirs) for ours, theirs in names.items()}))
"""
THEIR_NAMES = {
    "bbbv": "bbbv",
    "solved_bbbv": "bbbv_solved",
    "openings": "op",
    "islands": "isl",
    "zini": "zini",
    "clicks": "cl",
    "useful_clicks": "ce",
    "efficiency": "ioe",
    "correctness": "corr",
    "throughput": "thrp",
    "rqp": "rqp",
    "stnb": "stnb",
}
ABORTS = {"mvf-exp-2.mvf", "mvf-exp-4.mvf", "mvf-exp-6.mvf", "mvf-exp-7.mvf"}
BY_CLICKS = {"clicks", "efficiency", "correctness"}
DIFFERENCES = {
    # ms-toollib counts a release off the board as a click.
    "avf-int-1.avf": BY_CLICKS,
    "rmv-beg-6.rmv": BY_CLICKS,
    # It knows no question marks, so it takes this win for an unfinished game.
    "avf-beg-5.avf": set(THEIR_NAMES) - {"bbbv", "openings", "islands", "zini", "clicks"},
    # Won in no time, for which its STNB is infinite.
    "evf-beg-2.evf": {"stnb"},
}


def oracle(folder, files):
    for name, data in files.items():
        (folder / name).write_bytes(data)
    command = [sys.executable, "-c", ORACLE, json.dumps(THEIR_NAMES), *files]
    done = subprocess.run(command, cwd=folder, capture_output=True, timeout=100)
    assert done.returncode == 0, done.stderr
    return dict(zip(files, map(json.loads, done.stdout.splitlines()), strict=True))


def differing(ours, theirs):
    """Where a measure is undefined, ms-toollib gives 0."""
    return {name for name, it in theirs.items() if (ours[name] or 0) != pytest.approx(it, abs=1e-4)}


def random_layout(dice, width, height, mines):
    return Layout(width, height, frozenset(dice.sample(list(Grid(width, height)), mines)))


def sloppy_game(seed, size="classic"):
    """Its steps and its end. It has wasted clicks, wrong and lifted flags, and fatal chords."""
    dice, game = random.Random(seed), Play("minesweeper", b"%d" % seed, size=size, undo=False)
    steps = [(0, list(game.events))]
    steps.append((0, game.do(ev.Open((3, 3)), 0)))
    while not game.state.over:
        row, col = square = dice.choice(list(game.state.size.grid))
        mark, careless = game.state.rows[row][col], dice.random() < 0.02
        if mark.isdigit():
            command = ev.Open(square) if careless else ev.Chord(square)
        elif mark == "F" and dice.random() < 0.7:
            continue
        elif mark == "F":
            command = ev.Mark(square, "H")
        elif (square in game.state.layout.mines) != careless:
            command = ev.Mark(square, "F")
        else:
            command = ev.Open(square)
        steps.append((at_ms := len(steps) * 130, game.do(command, at_ms)))
    return steps, game.state


@needs_real_files
def test_the_measures_of_real_files_are_those_of_ms_toollib(tmp_path):
    names = [it["file"] for it in EXPECTED if it["file"] not in ABORTS and "raw" not in it["file"]]
    found = {
        name: differing(stats.report(read_file(real(name)).end), theirs)
        for name, theirs in oracle(tmp_path, {name: real(name) for name in names}).items()
    }
    assert len(found) == 32
    assert {name: measures for name, measures in found.items() if measures} == DIFFERENCES


def test_the_measures_of_played_games_are_those_of_ms_toollib(tmp_path):
    games = {f"{seed}.evf": sloppy_game(seed) for seed in range(40)}
    endings = {(end.status, end.chorded) for _, end in games.values()}
    assert len(endings) == 4, "wins and losses, by a click and by a chord"
    theirs = oracle(tmp_path, {name: to_evf(steps, [], "") for name, (steps, _) in games.items()})
    for name, (_, end) in games.items():
        assert not differing(stats.report(end), theirs[name]), name


def test_zini_is_that_of_ms_toollib():
    dice = random.Random(1)
    sizes = [(dice.randint(2, 30), dice.randint(2, 16)) for _ in range(200)]
    for width, height in [*sizes, (100, 100)]:
        layout = random_layout(dice, width, height, dice.randrange(width * height * 2 // 5))
        board = [[-1 if mark == "*" else int(mark) for mark in line] for line in layout.rows]
        assert zini(layout) == ms_toollib.cal_zini(board), layout


def test_a_game_that_was_played_on_is_measured_by_what_was_left():
    # The last column is an island behind a wall of mines, and the rest is one opening.
    start = game_on(Layout(5, 2, frozenset({(0, 3), (1, 3)})), b"secret")
    first = Play("minesweeper", events=start)
    history = [(0, start), (1, first.do(ev.Open((0, 0)))), (2, first.do(ev.Mark((0, 3), "F")))]
    game = Play("minesweeper", events=[*review.play_on(history, 2, b"other"), ev.ClockStarted(0)])
    game.do(ev.Open((0, 4)), 500)
    game.do(ev.Open((1, 4)), 1000)
    wanted = {"bbbv": 2, "openings": 0, "islands": 1, "zini": 2, "useful_clicks": 2}
    assert {name: game.view["statistics"][name] for name in wanted} == wanted
    assert game.view["statistics"]["zini_efficiency"] == 1


def test_a_flag_placed_before_the_mines_are_laid_is_useful_if_it_lands_on_one():
    game = Play("minesweeper", size="4x3/2", undo=False)
    for square in (0, 0), (1, 1):
        game.do(ev.Mark(square, "F"))
    game.record([ev.Dealt(((0, 0), (2, 3)), (0, 3))])
    game.do(ev.Open((2, 3)))
    lost = game.view["statistics"]
    assert (lost["useful_clicks"], lost["clicks"], lost["zini_efficiency"]) == (1, 3, None)


def test_the_catalogue_has_every_measure_that_is_sent():
    others = {"level", "imported", "unranked", "unranked_reasons"}
    assert MEASURES.keys() == Statistics.__annotations__.keys() - others


def test_a_result_stored_earlier_gives_what_it_can():
    counts = {"bbbv": 20, "solved_bbbv": 20, "left_clicks": 25, "right_clicks": 0, "chords": 0}
    found = values(Score("classic", "won", time_ms=10_000, measures=counts))
    assert (found["rqp"], found["stnb"], found["efficiency"]) == (5, 14.3659, 0.8)
    assert (found["zini"], found["correctness"], found["throughput"]) == (None, None, None)
    assert values(Score("classic", "unfinished", measures={"nf": 1})) == dict.fromkeys(MEASURES)


@pytest.mark.parametrize("seed", range(4))
def test_each_step_of_a_replay_has_the_measures_of_a_game_given_up_there(seed):
    steps, end = sloppy_game(seed)
    running, state = running_measures(steps), begin(steps[0][1][0])
    for (at_ms, events), row in zip(steps, running["steps"], strict=True):
        state = reduce(apply, events, state)
        ending = [] if state.over else [ev.ClockStopped(at_ms), ev.Ended("lost")]
        if report := stats.report(reduce(apply, ending, state)):
            assert row == [report[name] for name in running["names"]]
    assert report == stats.report(end)


def test_a_game_in_play_shows_the_same_whatever_its_hidden_mines():
    """The layouts differ in every measure of the board, and in whether the flag is right."""

    def shown(*mines):
        game = Play("minesweeper", size="9x3/4")
        game.record([ev.Dealt(((0, 2), (1, 2), *mines), (0, 1))])
        commands = ev.Open((0, 1)), ev.Mark((0, 5), "F"), ev.Open((0, 2)), ev.Undo(), ev.Abandon()
        history, views = [(0, list(game.events))], []
        for command in commands:
            history.append((0, game.do(command)))
            views.append({**game.view, "exports": None})
        assert find(game.state.rows, "2F") == [(0, 1), (0, 5)]
        return views, game.shown, running_measures(history), stats.measure(game.state)

    *one, measures = shown((0, 5), (2, 7))
    *other, other_measures = shown((2, 2), (2, 8))
    assert one == other
    for name in "bbbv", "openings", "islands", "zini", "useful_clicks":
        assert getattr(measures, name) != getattr(other_measures, name), name
