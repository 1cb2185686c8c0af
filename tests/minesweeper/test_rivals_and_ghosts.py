from dataclasses import replace
from functools import reduce
from itertools import pairwise
from statistics import median

import pytest

from sapper.core.game import IllegalMoveError
from sapper.core.grid import tally
from sapper.minesweeper import contest, generator, review, rules
from sapper.minesweeper import events as ev
from sapper.minesweeper.formats.export import to_evf
from sapper.minesweeper.formats.replay import read_file
from sapper.minesweeper.race.ghost import ghost_of
from sapper.minesweeper.race.rivals import play
from sapper.minesweeper.sizes import parse_size
from sapper.minesweeper.state import apply, begin
from sapper.solver.layout import NUMBERS, Layout
from tests.minesweeper.test_review import MINES, START, played

STARTS_MS = 1_000_000
ROUND = ev.Contest("race", "id", STARTS_MS, STARTS_MS + 600_000)
REST = [ev.Open(square) for square in ((2, 4), (3, 3), (3, 4), (4, 2), (4, 3))]
"""What is left to open after START."""
MINE = ev.Open(MINES[0])


def end_of(steps):
    events = [event for _, step in steps for event in step]
    return reduce(apply, events, begin(events[0]))


def boards(level, count):
    return [generator.deal_contest_board(parse_size(level), bytes([n])) for n in range(count)]


@pytest.mark.parametrize(("pace", "seconds"), [("casual", 180), ("steady", 80), ("quick", 35)])
def test_a_rival_clears_intermediate_at_its_pace(pace, seconds):
    runs = [play(it, ROUND, pace, bytes([n])) for n, it in enumerate(boards("intermediate", 9))]
    assert median(run.time_ms for run in runs) / 1000 == pytest.approx(seconds, rel=0.2)
    for run in runs:
        end = end_of(run.steps)
        assert (end.status, end.elapsed_ms, end.deaths) == ("won", run.time_ms, run.mines_hit)
        assert end.chords
        assert end.right_clicks
        assert (run.timeline[0], run.timeline[-1]) == ((0, 0), (run.time_ms, 1))
        assert all(a[0] < b[0] and a[1] < b[1] for a, b in pairwise(run.timeline))


def test_a_rival_needs_no_guess_on_a_dense_board():
    careful = replace(ROUND, sudden_death=True)
    assert all(play(it, careful, "quick", b"").time_ms for it in boards("beginner-dense", 5))


def test_a_rival_cannot_see_the_mines():
    """The two boards look the same after the first click, so one guess must go wrong."""
    twins = [Layout(4, 2, frozenset({(row, 2)})) for row in (0, 1)]
    runs = [play(contest.Board(it, (0, 0), no_guess=False), ROUND, "quick", b"") for it in twins]
    assert runs[0].steps[1][1][0] == runs[1].steps[1][1][0]


def test_a_rival_stops_at_the_rounds_limit():
    run = play(boards("expert", 1)[0], replace(ROUND, ends_ms=STARTS_MS + 20_000), "casual", b"")
    assert (run.time_ms, run.timeline[-1][0]) == (None, 20_000)
    assert 0 < run.timeline[-1][1] < 1
    assert end_of(run.steps).status == "abandoned"


def timed(*moves):
    """A contest game's history."""
    board = contest.Board(Layout(5, 5, frozenset(MINES)), (0, 0))
    history = [(0, contest.start(board, ev.Contest("daily", "day", 500, 60_000), b""))]
    for at_ms, command in moves:
        history.append((at_ms, rules.decide(end_of(history), command, at_ms)))
    return history


def played_on():
    history = [(0, [*review.play_on(played(START, REST[0]), 2, b""), ev.ClockStarted(0)])]
    for second, command in enumerate(REST[1:], 1):
        history.append((second * 1000, rules.decide(end_of(history), command, second * 1000)))
    return history


GHOSTS = {
    "won": (played(START, *REST), 5000, 0),
    "paused": (played(START, ev.Pause(), ev.Resume(), *REST), 6000, 0),
    "undone": (played(START, MINE, ev.Undo(), *REST), 6000, 0),
    "lost": (played(START, REST[0], MINE, ev.GiveUp()), None, 1),
    "left": (played(START, REST[0], ev.Abandon()), None, 0),
    "begun on a mine": (played(MINE, ev.Undo(), START, *REST, first=MINES[0]), 6000, 0),
    "flagged first": (
        played(ev.Mark((0, 4), "F"), START, *REST, ev.Mark((0, 4), "H"), ev.Open((0, 4))),
        7000,
        0,
    ),
    "imported": (read_file(to_evf(played(START, *REST), [], "Ann")).steps, 5000, 0),
    "played on": (played_on(), 4000, 0),
    "a contest": (timed((1000, MINE), *((7000 + n, it) for n, it in enumerate(REST))), 6504, 1),
}


@pytest.mark.parametrize(("history", "time_ms", "mines_hit"), GHOSTS.values(), ids=GHOSTS)
def test_a_ghost_repeats_its_game_by_the_games_clock(history, time_ms, mines_hit):
    ghost = ghost_of(history)
    run = ghost.run(ROUND, b"")
    source, end = end_of(history), end_of(run.steps)
    assert (ghost.board.layout, ghost.board.first) == (source.layout, (0, 0))
    assert (run.time_ms, run.mines_hit) == (time_ms, mines_hit)
    assert end.over
    assert end.elapsed_ms == source.elapsed_ms == run.timeline[-1][0]
    assert tally(end.rows, NUMBERS) == tally(source.rows, NUMBERS)
    assert run.timeline[-1][1] == contest.progress(end)


def test_a_ghosts_board_is_no_guess_only_if_its_game_was():
    assert not ghost_of(GHOSTS["won"][0]).board.no_guess
    assert ghost_of(GHOSTS["a contest"][0]).board.no_guess


def test_a_ghost_stops_at_the_rounds_limit():
    run = ghost_of(GHOSTS["won"][0]).run(replace(ROUND, ends_ms=STARTS_MS + 2500), b"")
    assert (run.time_ms, run.timeline[-1]) == (None, (2500, 0.4))


@pytest.mark.parametrize(
    ("history", "code"),
    [
        (played(START), "ghost_unfinished"),
        (played(ev.Abandon()), "ghost_empty"),
        (played(MINE, ev.GiveUp()), "ghost_empty"),
        (played(START, mines=((4, 4),)), "ghost_trivial"),
    ],
)
def test_a_game_with_nothing_to_race_is_refused(history, code):
    with pytest.raises(IllegalMoveError) as refusal:
        ghost_of(history)
    assert refusal.value.code == code
