import pytest

from sapper.core.game import IllegalMoveError
from sapper.minesweeper import contest, review, stats
from sapper.minesweeper import events as ev
from tests.support.contests import END_MS, LAST_SAFE, OPENING, START_MS, board, contest_game
from tests.support.play import Play

MINE, SAFE = (2, 3), (2, 4)


def drawn(play):
    return " ".join(play.view["rows"])


def refusal(play, command, at_ms):
    with pytest.raises(IllegalMoveError) as caught:
        play.do(command, at_ms)
    return caught.value.code


def clear(play, at_ms):
    for square in LAST_SAFE:
        play.do(ev.Open(square), at_ms)


def reasons(play):
    return [reason["code"] for reason in stats.score(play.state).unranked]


def test_it_begins_with_the_opening_open_and_the_clock_running():
    play = contest_game()
    assert drawn(play) == OPENING
    assert (play.view["status"], play.view["running_since_ms"]) == ("playing", START_MS)
    assert refusal(play, ev.Open(SAFE), START_MS - 1) == "round_not_begun"


@pytest.mark.parametrize("command", [ev.Open(SAFE), ev.Chord((1, 2)), ev.Mark(SAFE, "F")])
def test_a_mine_stops_every_click_for_five_seconds(command):
    play = contest_game()
    play.do(ev.Open(MINE), 11_000)
    assert (play.view["status"], play.view["frozen_until_ms"]) == ("playing", 16_000)
    assert refusal(play, command, 15_999) == "frozen"
    assert play.do(command, 16_000)


def test_a_mine_that_went_off_counts_as_a_flag_and_cannot_go_off_again():
    play = contest_game()
    play.do(ev.Open(MINE), 11_000)
    assert play.view["mines_left"] == 2
    for command in (ev.Open(MINE), ev.Mark(MINE, "H"), ev.Chord((1, 4))):
        play.do(command, 16_000)
    assert drawn(play) == "00000 00111 012X1 01HHH 01HHH"
    assert (play.view["deaths"], play.view["frozen_until_ms"]) == (1, 16_000)


def test_a_board_cleared_after_a_mine_is_won_and_the_wait_is_in_its_time():
    play = contest_game()
    play.do(ev.Open(MINE), 11_000)
    clear(play, 16_000)
    score = stats.score(play.state)
    assert drawn(play) == "00000 00111 012X1 01F32 0112F"
    assert (score.outcome, score.time_ms, score.variant) == ("won", 6000, "race")
    assert (score.tallied, score.unaided, reasons(play)) == (False, False, ["race"])


def test_in_sudden_death_a_mine_ends_the_game():
    play = contest_game(sudden_death=True)
    play.do(ev.Open(MINE), 11_000)
    assert (play.view["status"], play.view["frozen_until_ms"]) == ("lost", None)


@pytest.mark.parametrize("kind", ["race", "daily"])
@pytest.mark.parametrize("command", [ev.Pause(), ev.Undo(), ev.AskHelp()])
def test_there_is_no_pause_undo_or_hint(kind, command):
    assert refusal(contest_game(kind), command, 11_000) == "no_help_in_contest"


def test_a_frozen_player_can_give_up():
    play = contest_game()
    play.do(ev.Open(MINE), 11_000)
    play.do(ev.GiveUp(), 12_000)
    assert stats.score(play.state).outcome == "lost"


def test_a_race_and_its_clock_stop_at_the_time_limit():
    play = contest_game()
    play.do(ev.Open(SAFE), END_MS - 1)
    assert refusal(play, ev.Open((3, 3)), END_MS) == "round_over"
    play.do(ev.Abandon(), END_MS + 99_000)
    assert play.view["elapsed_ms"] == END_MS - START_MS


@pytest.mark.parametrize(("at_ms", "why"), [(END_MS - 1, ["daily"]), (END_MS, ["daily", "late"])])
def test_a_daily_game_goes_on_after_its_day_but_is_late(at_ms, why):
    play = contest_game("daily")
    clear(play, at_ms)
    assert (play.view["status"], reasons(play)) == ("won", why)


def test_an_inhuman_speed_is_noted():
    play = contest_game("daily")
    clear(play, START_MS + 100)
    assert reasons(play) == ["daily", "too_fast"]


def test_progress_counts_only_the_safe_squares_that_the_player_opened():
    play = contest_game()
    play.do(ev.Mark((4, 4), "F"), 11_000)
    play.do(ev.Open(MINE), 11_000)
    assert contest.progress(play.state) == 0
    play.do(ev.Open(SAFE), 16_000)
    assert contest.progress(play.state) == 1 / 5
    clear(play, 16_000)
    assert contest.progress(play.state) == 1


def test_a_game_that_went_on_after_a_mine_can_be_reviewed_and_played_on():
    play = contest_game()
    history = [(0, list(play.events))]
    for at_ms, square in [(11_000, MINE), *((16_000, square) for square in LAST_SAFE)]:
        history.append((at_ms, play.do(ev.Open(square), at_ms)))
    first, second, *_ = review.review(history)["clicks"]
    assert (first["kind"], first["fatal"], first["spent_ms"]) == ("blunder", True, 1000)
    assert second["kind"] == "safe"
    assert SAFE in review.chances(history, 1)["safe"]
    copy = Play("minesweeper", events=review.play_on(history, 1, b"other"))
    assert drawn(copy) == "00000 00111 012FH 01HHH 01HHH"
    assert copy.view["contest"] is None
    assert contest.board_key(copy.state) == contest.layout_key(board().layout)
