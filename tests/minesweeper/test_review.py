import pytest

from sapper.core.game import IllegalMoveError
from sapper.minesweeper import events as ev
from sapper.minesweeper import review, rules, stats
from sapper.minesweeper.state import apply, begin

# Opening the corner shows:  0 0 0 0 0
#                            0 0 1 1 1
#                            0 1 2 H H
#                            0 1 H H H
#                            0 1 H H H
MINES = ((2, 3), (3, 2), (4, 4))
START = ev.Open((0, 0))


def total(events):
    state = begin(events[0])
    for event in events:
        state = apply(state, event)
    return state


def played(*commands, side=5, mines=MINES, first=(0, 0), restarted=False):
    """A history with a command each second."""
    events = [ev.Started(side, side, len(mines), "safe", True, "00"), ev.Dealt(mines, first)]
    events += [ev.Unranked("restart")] * restarted
    history = [(0, list(events))]
    for second, command in enumerate(commands, 1):
        history.append((second * 1000, rules.decide(total(events), command, second * 1000)))
        events += history[-1][1]
    return history


def judged(*commands, **board):
    return review.review(played(*commands, **board))["clicks"]


@pytest.mark.parametrize(
    ("commands", "kind"),
    [
        ([], "first"),
        ([ev.Open((2, 4))], "safe"),
        ([ev.Open((3, 4))], "needless"),
        ([ev.Open((2, 3))], "blunder"),
        ([ev.Open((0, 1))], "wasted"),
        ([ev.Chord((1, 3))], "wasted"),
        ([ev.Mark((2, 3), "F")], "flag"),
        ([ev.Mark((2, 3), "F"), ev.Chord((1, 3))], "safe"),
        ([ev.Mark((2, 4), "F"), ev.Chord((1, 3))], "blunder"),
        ([ev.Open((4, 4)), ev.Undo(), ev.Open((4, 4))], "blunder"),
        ([ev.Open((4, 4)), ev.Undo(), ev.Open((3, 4))], "safe"),
    ],
)
def test_a_click_is_judged_by_what_could_be_proved(commands, kind):
    assert judged(START, *commands)[-1]["kind"] == kind


def test_a_guess_gets_the_same_verdict_wherever_the_mine_lay():
    lucky, unlucky = (
        judged(START, ev.Open((0, 1)), side=2, mines=(mine,))[-1] for mine in ((1, 1), (0, 1))
    )
    assert (lucky.pop("fatal"), unlucky.pop("fatal")) == (False, True)
    assert lucky == unlucky
    assert (lucky["kind"], lucky["risk"]) == ("forced", pytest.approx(1 / 3))


def test_a_needless_guess_names_the_nearest_safe_square():
    assert judged(START, ev.Open((3, 4)))[-1]["safe"] == (2, 4)


def test_a_pause_is_no_part_of_the_time_before_a_click():
    clicks = judged(START, ev.Pause(), ev.Resume(), ev.Open((2, 4)))
    assert [click["spent_ms"] for click in clicks] == [0, 2000]


def test_past_its_budget_a_review_passes_no_verdict(monkeypatch):
    monkeypatch.setattr(review, "MAX_ANALYSES", 0)
    assert judged(START, ev.Open((2, 4)))[-1]["kind"] == "unknown"


def test_the_chances_are_those_of_the_moment_asked_for():
    history = played(START, ev.Open((2, 4)))
    assert review.chances(history, 0)["chances"][0][0] == pytest.approx(3 / 25)
    assert (2, 4) in review.chances(history, 1)["safe"]
    assert (2, 4) not in review.chances(history, 2)["safe"]


def test_playing_on_from_a_loss_begins_before_the_fatal_click():
    history = played(START, ev.Mark((3, 2), "F"), ev.Open((2, 3)), ev.GiveUp())
    state = total(review.play_on(history, 4, b"new"))
    assert state.rows == ("00000", "00111", "012HH", "01FHH", "01HHH")
    assert state.layout.mines == set(MINES)
    assert state.unranked
    assert total(review.play_on(history, 0, b"new")).rows == ("HHHHH",) * 5


def test_a_chord_that_begins_a_game_played_on_starts_the_clock_and_is_judged():
    history = played(ev.Open((1, 3)), START, ev.Mark((2, 3), "F"), ev.GiveUp(), first=(1, 3))
    start = review.play_on(history, 3, b"new")
    chord = rules.decide(total(start), ev.Chord((1, 3)), 700)
    after = total(start + chord)
    assert (after.status, after.running_since_ms, after.rows[2]) == ("playing", 700, "012F1")
    assert review.review([(0, start), (700, chord)])["clicks"][0]["kind"] == "safe"


def test_a_game_played_on_is_measured_by_the_part_that_was_played():
    events = [*review.play_on(played(START, ev.GiveUp()), 1, b"new"), ev.ClockStarted(0)]
    for square in ((2, 4), (3, 3), (3, 4), (4, 2), (4, 3)):
        events += rules.decide(total(events), ev.Open(square), 2000)
    figures = stats.report(total(events))
    assert (figures["bbbv"], figures["efficiency"], figures["bbbv_per_second"]) == (5, 1, 2.5)


def test_clicks_are_judged_against_the_ringed_start_until_a_square_is_open():
    mine = ev.Open((2, 3))
    clicks = judged(mine, ev.Undo(), mine, ev.Undo(), START, restarted=True)
    verdicts = [(click["kind"], click["safe"]) for click in clicks]
    assert verdicts == [("needless", (0, 0)), ("blunder", (0, 0)), ("first", None)]


def test_a_game_with_no_layout_cannot_be_played_on():
    history = [(0, rules.start(ev.Options(), b"")), (1, [ev.Ended("abandoned")])]
    with pytest.raises(IllegalMoveError, match="nothing to play on"):
        review.play_on(history, 0, b"new")


@pytest.mark.parametrize(
    ("commands", "pattern", "lesson"),
    [
        ([], None, None),
        ([ev.Open((2, 4))], "full", "full"),
        ([ev.Mark((2, 3), "F"), ev.Chord((1, 3))], "full", "full"),
        ([ev.Open((3, 4))], "full", "full"),
        ([ev.Mark((2, 3), "F")], None, None),
    ],
)
def test_a_judged_click_has_its_pattern(commands, pattern, lesson):
    click = judged(START, *commands)[-1]
    assert (click["pattern"], click["lesson"]) == (pattern, lesson)


def test_a_forced_guess_has_a_lesson_but_no_pattern():
    click = judged(START, ev.Open((0, 1)), side=2, mines=((1, 1),))[-1]
    assert (click["pattern"], click["lesson"]) == (None, "guessing")


def test_time_and_errors_are_totalled_by_pattern_and_missed_positions_are_kept():
    history = played(START, ev.Mark((2, 3), "F"), ev.Open((2, 4)), ev.Open((3, 2)))
    report = review.pattern_report(history)
    assert report.totals == [{"pattern": "full", "clicks": 2, "errors": 1, "spent_ms": 3000}]
    assert report.totals == review.review(history)["patterns"]
    rows = ("00000", "00111", "012F1", "01HHH", "01HHH")
    assert report.missed == [review.MissedPosition(rows, 3, "full", 4)]


def test_trying_again_begins_just_before_the_last_fatal_click_and_is_unranked():
    commands = ev.Open((4, 4)), ev.Undo(), ev.Open((2, 4)), ev.Open((3, 2)), ev.GiveUp()
    state = total(review.try_again(played(START, *commands), b"secret"))
    assert state.rows == ("00000", "00111", "012H1", "01HHH", "01HHH")
    assert state.unranked
