"""Each option and event of RAWVF is followed, or the file is refused by its name."""

import pytest

from sapper.minesweeper import read_replays
from tests.support.replays import WIN, rawvf, sample


def before_the_clicks(line, *events):
    return rawvf(*events).replace(b"Events:", b"Events:\n" + line)


@pytest.mark.parametrize("name", ["llama-win.rawvf", "no-board-line.rawvf"])
def test_the_same_win_is_read_from_both_programs(name):
    [game] = read_replays(sample(name))
    assert (game.won, game.seconds, game.bbbv) == (True, 4.5, 10)
    assert (game.left, game.right, game.chord) == (4, 3, 3)


@pytest.mark.parametrize(("switch", "counts"), [("On", (2, 1)), ("Off", (3, 0))])
def test_a_left_click_on_a_number_is_a_chord_only_with_superclick(switch, counts):
    [game] = read_replays(rawvf(*WIN[:2], "lc 0 1", "lr 0 1", *WIN[2:], SuperClick=switch))
    assert (game.left, game.chord) == counts


def test_a_superclick_beside_a_wrong_flag_loses():
    events = (*WIN[:2], "rc 1 0", "rr 1 0", "lc 0 1", "lr 0 1")
    [game] = read_replays(rawvf(*events, SuperClick="On"))
    assert (game.won, game.left, game.right, game.chord) == (False, 1, 1, 1)


@pytest.mark.parametrize(
    ("stated", "mode"),
    [
        ("Classic NG", "no-guess"),
        ("ng", "no-guess"),
        ("Cheat (hinted)", "cheat"),
        ("Upk", "known layout"),
        ("Lucky", "special rules"),
        ("Classic (hinted)", "special rules"),
    ],
)
def test_modes(stated, mode):
    assert read_replays(rawvf(*WIN, Mode=stated))[0].mode == mode


@pytest.mark.parametrize(
    ("option", "used", "unused"),
    [
        *((key, "On", "Off") for key in ("Autoflag", "Lawnmower", "ElmarTechnique")),
        *((key, "on", "off") for key in ("NonoMouse", "SuperFlag")),
        ("Lives", "3", "1"),
        ("Level", "Marathon", "Custom"),
        ("SuperClick", "sometimes", "On"),
    ],
)
def test_an_option_that_cannot_be_followed_is_named(option, used, unused):
    assert read_replays(rawvf(*WIN, **{option: unused}))[0].won
    with pytest.raises(ValueError, match=f"{option}.*{used}"):
        read_replays(rawvf(*WIN, **{option: used}))


@pytest.mark.parametrize("option", ["Marks", "QuestionMarks"])
def test_question_marks_have_two_names(option):
    # Three right clicks end on a covered square with question marks, and on a flag without.
    assert read_replays(rawvf(*["rc 0 3", "rr 0 3"] * 3, *WIN, **{option: "on"}))[0].won


REFUSED = {
    "line 13 moves the mines with “Board:”": rawvf(*WIN) + b"\nBoard:\n0*00\n0000\n000*\nEvents:",
    "line 13 moves the mines with “reset”": rawvf(*WIN) + b"\nreset 1 1",
    "line 9 opens a square with “number1”": before_the_clicks(b"number1 2 1", *WIN),
    "line 7 is one row more": rawvf(*WIN, Height=2),
    "line 6 should be a row of the board": rawvf(*WIN, rows=["*000000"], Height=2),
    "in game 2 of the set, the replay stops": rawvf(*WIN) + b"\n" + rawvf(*WIN[:2]),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(ValueError, match=cause):
        read_replays(REFUSED[cause])


def test_a_flag_before_the_first_click_is_placed():
    # It blocks the first click, so the game takes a third one.
    events = (*WIN, "rc 0 3", "rr 0 3", *WIN[:2])
    [game] = read_replays(before_the_clicks(b"flag 4 1", *events))
    assert (game.won, game.left) == (True, 3)


@pytest.mark.parametrize("end", [b"defeat", b"0.50 nonstandard"])
def test_a_game_that_the_file_ends_early_is_given_up(end):
    [game] = read_replays(rawvf(*WIN[:2]) + b"\n" + end)
    assert (game.won, game.solved_bbbv) == (False, 1)


@pytest.mark.parametrize("heading", [b"", b"Description:\n"])
def test_repeated_sections_are_a_set(heading):
    games = [rawvf(*WIN, Player="李"), rawvf(*WIN[:2], "lc 0 0", "lr 0 0", Player="Bo")]
    read = read_replays(b"\n".join(heading + game for game in games))
    assert [(game.player, game.won) for game in read] == [("李", True), ("Bo", False)]
