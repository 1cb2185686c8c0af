import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from sapper.core.game import IllegalMoveError, Result
from sapper.core.grid import Grid, find, paint
from sapper.minesweeper import events as ev
from sapper.minesweeper.messages import Patch, View
from sapper.solver.layout import Layout
from tests.support.play import Play
from tests.support.wander import wander

FIELD = "*.... ..*.. ..... ....."
VIEW, PATCHES = TypeAdapter(View), TypeAdapter(list[Patch | None])


def laid(picture, undo=True):
    rows = picture.split()
    mines = tuple(find(rows, "*"))
    started = ev.Started(len(rows[0]), len(rows), len(mines), "safe", undo, "00")
    return Play("minesweeper", events=[started, ev.Dealt(mines, (0, 0))])


def drawn(play):
    return " ".join(play.view["rows"])


def test_a_zero_opens_its_neighbours_but_not_a_flag():
    play = laid(FIELD)
    play.do(ev.Mark((3, 4), "F"))
    play.do(ev.Mark((3, 3), "?"))
    play.do(ev.Open((3, 0)))
    assert drawn(play) == "HHH10 12H10 01110 0000F"
    assert play.view["mines_left"] == 1


def test_a_flag_protects_its_square_and_the_wasted_click_is_logged():
    play = laid(FIELD)
    play.do(ev.Mark((0, 0), "F"))
    assert play.do(ev.Open((0, 0))) == [ev.Clicked("left", (0, 0))]


@pytest.mark.parametrize(
    ("flags", "after", "status"),
    [
        ([(0, 0)], "FHHHH H2HHH HHHHH HHHHH", "playing"),
        ([(0, 0), (1, 2), (0, 1)], "FFHHH H2FHH HHHHH HHHHH", "playing"),
        ([(0, 0), (1, 2)], "F2110 12F10 01110 00000", "won"),
        ([(0, 0), (0, 1)], "FF110 12X10 01110 00000", "dead"),
    ],
    ids=["too few", "too many", "right", "one wrong"],
)
def test_a_chord_needs_as_many_flags_as_its_number(flags, after, status):
    play = laid(FIELD)
    play.do(ev.Open((1, 1)))
    for flag in flags:
        play.do(ev.Mark(flag, "F"))
    play.do(ev.Chord((1, 1)))
    assert (drawn(play), play.view["status"]) == (after, status)


def test_undo_takes_back_a_whole_chord_and_counts_the_mine():
    play = laid(FIELD)
    play.do(ev.Open((1, 1)), at_ms=1000)
    for square, mark in (((0, 0), "F"), ((0, 1), "F"), ((1, 2), "?")):
        play.do(ev.Mark(square, mark))
    before = drawn(play)
    play.do(ev.Chord((1, 1)), at_ms=3000)
    play.do(ev.Undo(), at_ms=9000)
    assert drawn(play) == before
    assert (play.view["deaths"], play.view["unranked"]) == (1, ["a move was taken back"])
    assert (play.view["elapsed_ms"], play.view["running_since_ms"]) == (2000, 9000)


def test_a_death_shows_one_mine_and_giving_up_shows_the_rest():
    play = laid(FIELD)
    play.do(ev.Mark((3, 3), "F"))
    play.do(ev.Open((1, 2)))
    assert (drawn(play), play.result) == ("HHHHH HHXHH HHHHH HHHFH", None)
    play.do(ev.GiveUp())
    assert (drawn(play), play.result) == ("*HHHH HHXHH HHHHH HHHWH", Result(None))


def test_leaving_as_a_mine_goes_off_is_giving_up_and_the_restart_shows_nothing():
    left, given_up = laid(FIELD), laid(FIELD)
    for play, ending in ((left, ev.Abandon()), (given_up, ev.GiveUp())):
        for command in (ev.Open((3, 0)), ev.Open((1, 2)), ending):
            play.do(command)
    assert left.events[-1] == ev.Ended("abandoned")  # As in the games already stored.
    assert (left.view, left.shown[-1]) == (given_up.view, given_up.shown[-1])
    again = Play("minesweeper", events=left.rules.again(left.state, b"new"))
    assert set(drawn(again)) == {"H", " "}
    assert (again.view["hit"], again.view["statistics"]) == ((), None)


def test_without_undo_a_death_is_final():
    play = laid(FIELD, undo=False)
    play.do(ev.Open((0, 0)))
    assert (drawn(play), play.view["status"]) == ("XHHHH HH*HH HHHHH HHHHH", "lost")


def test_a_pause_hides_the_board_and_stops_the_clock():
    play = laid(FIELD)
    play.do(ev.Open((3, 0)), at_ms=100)
    play.do(ev.Pause(), at_ms=600)
    assert set(drawn(play)) == {"H", " "}
    with pytest.raises(IllegalMoveError, match="paused"):
        play.do(ev.Open((0, 1)))
    play.do(ev.Resume(), at_ms=50_000)
    play.do(ev.Open((0, 1)), at_ms=50_100)
    play.do(ev.Open((0, 2)), at_ms=50_234)
    assert (play.result, play.view["elapsed_ms"]) == (Result(0), 734)
    assert play.view["unranked"] == ["it was paused"]


def test_a_question_mark_keeps_nf_and_a_flag_taken_off_again_ends_it():
    play = laid(FIELD)
    play.do(ev.Mark((0, 0), "?"))
    assert play.view["nf"]
    play.do(ev.Mark((0, 0), "F"))
    play.do(ev.Mark((0, 0), "H"))
    assert not play.view["nf"]


def test_a_restart_keeps_the_layout_and_does_not_rank():
    play = Play("minesweeper", size="expert")
    play.do(ev.Open((3, 3)))
    play.do(ev.Abandon())
    assert "*" not in drawn(play)
    again = Play("minesweeper", events=play.rules.again(play.state, b"new"))
    assert again.state.layout == play.state.layout
    assert again.view["start_at"] == (3, 3)
    assert again.view["unranked"] == ["its layout has been played before"]


@pytest.mark.parametrize("first_click", ["safe", "opening"])
@pytest.mark.parametrize("size", ["5x5/24", "2x2/3", "30x24/667", "9x9/73", "9x9/72", "2x2/0"])
def test_the_first_click_is_safe_on_the_fullest_boards(size, first_click):
    play = Play("minesweeper", size=size, first_click=first_click)
    row, col = play.view["height"] // 2, play.view["width"] // 2
    play.do(ev.Open((row, col)))
    mark = play.view["rows"][row][col]
    assert mark.isdigit()
    if first_click == "opening":
        assert play.view["cramped"] == (mark != "0") == (size in ("5x5/24", "2x2/3", "9x9/73"))


@pytest.mark.parametrize("square", [(-1, 0), (0, 5), (4, 0)])
def test_a_click_off_the_board_is_refused(square):
    with pytest.raises(IllegalMoveError) as refusal:
        laid(FIELD).do(ev.Open(square))
    row, column = square[0] + 1, square[1] + 1
    assert str(refusal.value) == f"There is no row {row}, column {column} on this board."
    assert refusal.value.code == "off_board"
    assert refusal.value.arguments == {"row": row, "column": column}


@pytest.mark.parametrize(
    ("code", "commands"),
    [
        ("game_over", [ev.Abandon(), ev.Pause()]),
        ("nothing_to_pause", [ev.Pause()]),
        ("not_paused", [ev.Resume()]),
        ("not_begun", [ev.GiveUp()]),
        ("nothing_to_undo", [ev.Undo()]),
        ("paused", [ev.Open((1, 1)), ev.Pause(), ev.Open((0, 1))]),
        ("mine_hit", [ev.Open((0, 0)), ev.Open((0, 1))]),
    ],
)
def test_each_refusal_has_its_own_code(code, commands):
    play = laid(FIELD)
    for command in commands[:-1]:
        play.do(command)
    with pytest.raises(IllegalMoveError) as refusal:
        play.do(commands[-1])
    assert refusal.value.code == code


@given(st.integers(0, 2**32).map(random.Random))
def test_views_and_patches_have_exactly_the_declared_fields(dice):
    *_, play = wander("minesweeper", dice, 60)
    VIEW.validate_python(play.view, strict=True, extra="forbid")
    PATCHES.validate_python(play.shown, strict=True, extra="forbid")


@given(st.integers(0, 2**32).map(random.Random))
def test_nothing_shown_depends_on_where_the_covered_mines_lie(dice):
    for play in wander("minesweeper", dice, 40):
        if play.state.layout and not play.result:
            covered = find(play.state.rows, "HF?")
            other = replace(play.state.layout, mines=frozenset(dice.sample(covered, 1)))
            twin = replace(play.state, layout=other)
            assert play.rules.view(twin, 0) == play.view
            assert play.rules.observe(twin, 0) == play.observation
            assert play.rules.show(twin, play.events[-1], 0) == play.shown[-1]


@given(st.integers(0, 2**32).map(random.Random))
def test_the_patches_add_up_to_the_view(dice):
    *_, play = wander("minesweeper", dice, 60)
    runs = [run for patch in play.shown if patch for run in patch["runs"]]
    assert paint(play.state.size.grid.filled("H"), runs) == play.view["rows"]


@given(st.integers(2, 8), st.integers(2, 8), st.data())
def test_numbers_count_the_mines_around(width, height, data):
    grid = Grid(width, height)
    mines = data.draw(st.frozensets(st.sampled_from(list(grid))))
    rows = Layout(width, height, mines).rows
    for row, col in grid:
        count = len(mines.intersection(grid.around((row, col))))
        assert rows[row][col] == ("*" if (row, col) in mines else str(count))
