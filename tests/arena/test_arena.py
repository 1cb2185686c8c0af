import importlib

import pytest

from sapper.arena import ArenaError, Score, Terms, measure
from sapper.core.jit import NOTICE


@pytest.fixture
def entrant(tmp_path):
    def write(body):
        (tmp_path / "bot.py").write_text(f"import os, random\ndef play(rows, *_):\n    {body}\n")
        return (f"{tmp_path / 'bot.py'}:play",)

    return write


def test_the_interval_is_wilsons():
    assert Score(100, 50).interval == pytest.approx((0.40383, 0.59617), abs=1e-5)
    assert Score(10, 0).interval == (0, pytest.approx(0.27753, abs=1e-5))
    assert Score(10, 10).interval == (pytest.approx(0.72247, abs=1e-5), 1)


def test_only_the_seed_decides_the_result_even_for_a_random_player(entrant):
    importlib.import_module("numpy")  # Here but not in the workers, which must change nothing.
    player = entrant(
        "return [random.choice([(r, c) for r in (0, 1) for c in (0, 1) if rows[r][c] == 'H'])]"
    )
    terms = Terms(player, "2x2/1")
    alone, shared, other = (
        measure("minesweeper", terms, 2501, seed=seed, jobs=jobs)
        for seed, jobs in ((1, 1), (1, 2), (2, 1))
    )
    assert alone == shared != other
    assert alone.games == 2501
    assert alone.interval[0] < 1 / 3 < alone.interval[1]


@pytest.mark.parametrize("game", ["minefield", "flags"])
def test_a_player_that_asks_ours_plays_the_same_moves_again(entrant, game, capsys):
    ask = f"from sapper.{game} import choose_move; move = choose_move(rows, *_, level='easy')"
    terms = Terms((*entrant(f"{ask}; print(move); return move"), "easy"))
    runs = []
    for _ in range(2):
        measure(game, terms, 1, seed=1, jobs=1)
        runs.append(capsys.readouterr().err.replace(f"{NOTICE}\n", ""))
    assert runs[0] == runs[1] != ""


@pytest.mark.parametrize("player", ["expert", "safest"])
def test_the_built_in_players_win_most_beginner_games(player):
    assert 0.8 < measure("minesweeper", Terms((player,), "beginner"), 200, jobs=1).rate < 0.98


def test_an_opening_is_dealt_when_asked_for(entrant):
    player = entrant("return {'H': [(0, 0)], '0': [(0, 2)]}[rows[0][0]]")
    with pytest.raises(ArenaError, match="KeyError: '1'"):
        measure("minesweeper", Terms(player, "3x2/1"), 40, jobs=1)
    assert 0 < measure("minesweeper", Terms(player, "3x2/1", opening=True), 40, jobs=1).wins < 40


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("return None", "answered None, not a list"),
        ("return (0, 0)", r"answered \(0, 0\), not a list"),
        ("return [(0.0, 1)]", "not a list"),
        ("return [(-1, 0)]", "off the board"),
        ("return [(0, 0)]", "already open"),
        ("return 1 / 0", r"bot.py, line 3\): ZeroDivisionError"),
        ("yield 1 / 0", r"bot.py, line 3\): ZeroDivisionError"),
        ("return random.choice([])", r"bot.py, line 3\): IndexError"),
        ("return (", "could not be loaded: SyntaxError"),
    ],
)
def test_a_faulty_player_is_told_what_it_did(entrant, body, complaint):
    with pytest.raises(ArenaError, match=complaint):
        measure("minesweeper", Terms(entrant(body)), 3, jobs=1)


@pytest.mark.parametrize("game", ["minesweeper", "minefield", "flags"])
def test_nonsense_gets_one_line_that_names_the_player(entrant, game):
    players = entrant("import numpy; return numpy.eye(2)") * (1 if game == "minesweeper" else 2)
    with pytest.raises(ArenaError, match=r"\A.*bot.py:play answered array.*\Z"):
        measure(game, Terms(players), 1, jobs=1)


@pytest.mark.parametrize(("games", "jobs"), [(0, 1), (1, -1)])
def test_too_few_games_or_jobs_are_refused(games, jobs):
    with pytest.raises(ArenaError, match="at least one"):
        measure("minesweeper", Terms(), games, jobs=jobs)


def test_a_process_that_dies_does_not_hang_the_arena(entrant):
    with pytest.raises(ArenaError, match="process died"):
        measure("minesweeper", Terms(entrant("os._exit(1)")), 10, jobs=2)
