import json
import os
import re
import signal
import subprocess
import sys
from importlib import import_module

import pytest

from sapper.catalog import GAMES
from tests.support.command import refusal, sapper
from tests.support.server import SAPPER

PLAYERS = """
import time

def first_covered(rows, mines):
    print("thinking")
    return [divmod("".join(rows).index("H"), len(rows[0]))]

def stuck(rows, mines):
    print("thinking", flush=True)
    time.sleep(600)
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "bots.py").write_text(PLAYERS)
    return tmp_path


def test_json_is_all_that_reaches_stdout(folder):
    arguments = ("minesweeper", "bots:first_covered", "--size", "2x2/1", "--games", 30, "--json")
    status, output, _ = sapper("arena", *arguments, cwd=folder)
    result = json.loads(output)
    assert (status, result["games"], result["rate"]) == (0, 30, result["wins"] / 30)
    assert result["interval"][0] < result["rate"] < result["interval"][1]


def test_a_game_from_a_comparisons_records_is_shown_again(folder):
    run = ("arena", "minesweeper", "bots:first_covered", "--size", "4x4/3", "--seed", 5)
    options = ("--compare", "safest", "--games", 20, "--jobs", 1, "--records", "--json")
    both = json.loads(sapper(*run, *options, cwd=folder)[1])
    assert both["difference"] == (both["first"]["wins"] - both["second"]["wins"]) / 20
    assert both["interval"][0] < both["difference"] < both["interval"][1] < 0
    lost = [record for record in both["first"]["records"] if not record["won"]][-1]
    *boards, result = sapper(*run, "--replay", lost["number"], cwd=folder)[1].split("\n\n")
    assert "ready" in boards[0]
    assert "lost" in boards[-1]
    assert f"lost game {lost['number']}, whose seed is {lost['seed']}." in result


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chess", "not 'chess'"),
        ("minesweeper genius", "'genius' is not a Minesweeper player"),
        ("minesweeper expert safest", "takes one player"),
        ("minesweeper --compare genius", "'genius' is not a Minesweeper player"),
        ("minesweeper --replay 1 --json", "--replay shows one game"),
        ("minesweeper --size 3x3/5 --opening", "no room for an opening"),
    ],
)
def test_bad_terms_are_refused(arguments, cause):
    assert cause in refusal("arena", *arguments.split())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no process groups to signal.")
def test_ctrl_c_stops_every_process_in_mid_game(folder):
    command = [*SAPPER, "arena", "minesweeper", "bots.py:stuck", "--jobs", "2"]
    with subprocess.Popen(
        command, cwd=folder, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as arena:
        assert "thinking" in arena.stderr.readline()
        os.killpg(arena.pid, signal.SIGINT)
        # The pipe ends only when the workers, which share it, are gone too.
        rest = arena.stderr.read()
    assert (arena.returncode, rest.replace("thinking", "").strip()) == (130, "")


@pytest.mark.parametrize("game", [name for name, listing in GAMES.items() if listing.arena])
def test_the_help_names_each_built_in_player_of_a_game(game):
    listing = GAMES[game]
    baselines = getattr(import_module(f"sapper.{game}.arena"), "BASELINES", ())
    [paragraph] = [
        part for part in sapper("arena", "--help")[1].split("\n\n") if f"{game}:" in part
    ]
    assert {"expert", *listing.levels, *baselines} <= set(re.findall(r"\w+", paragraph))
