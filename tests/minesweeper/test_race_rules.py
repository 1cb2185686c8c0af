import pytest

from sapper.core.game import IllegalMoveError
from sapper.core.room_log import Occupant
from sapper.minesweeper.race import events as ev
from sapper.minesweeper.race import rules, scoring
from sapper.minesweeper.race.messages import RaceChanges
from sapper.minesweeper.race.scoring import Effort, Total
from sapper.minesweeper.race.state import fold
from sapper.minesweeper.sizes import parse_size

SEATS = Occupant("host"), Occupant("ann"), Occupant(computer="quick")
SCRIPT = ev.Script(((0, 0.0), (2000, 0.5), (9000, 1.0)), time_ms=9000, mines_hit=1)
ENTRANTS = ev.Entrant(0, "a"), ev.Entrant(1, "b"), ev.Entrant(2, "c", SCRIPT)
STARTED = ev.RoundStarted("board", 1000, 61_000, ENTRANTS)


def race_after(*events):
    return fold([ev.Created("9x9/10", 3, False), *map(ev.Joined, range(3)), *events], SEATS)


def finished(**times):
    seats = {"host": 0, "ann": 1, "rival": 2}
    efforts = {seats[who]: Effort("out", time_ms=time_ms) for who, time_ms in times.items()}
    return ev.RoundFinished(scoring.place(efforts))


def test_times_come_before_progress_and_ties_share_a_place():
    efforts = [Effort("out", 0.9), Effort("cleared", 1, 70), Effort("out", 0.9), Effort("out", 0.2)]
    placings = scoring.place(dict(enumerate([*efforts, Effort("cleared", 1, 50)])))
    ranks = [(it.seat, it.place, it.points) for it in placings]
    assert ranks == [(4, 1, 4), (1, 2, 3), (0, 3, 1), (2, 3, 1), (3, 5, 0)]


def test_equal_points_go_to_the_lower_total_in_which_a_miss_counts_as_the_limit():
    race = race_after(STARTED, finished(host=10, ann=None), STARTED, finished(host=40, ann=20))
    totals = {0: Total(1, 50, 1), 1: Total(1, 60_020, 2), 2: Total(0, 120_000, 3)}
    assert scoring.totals(race) == totals


def test_a_rival_plays_on_unless_the_host_stops_the_round():
    assert scoring.efforts(race_after(STARTED), {}, 2999)[2] == Effort("racing", 0.0)
    assert scoring.final_placings(race_after(STARTED), {})[0] == ev.Placing(2, 1, 2, 1.0, 9000, 1)
    stopped = race_after(STARTED, ev.RoundStopped(3000))
    assert scoring.final_placings(stopped, {})[0] == ev.Placing(2, 1, 2, 0.5, None, 0)


def test_a_second_start_is_harmless_in_the_countdown_and_refused_after_it():
    assert not rules.may_start(race_after(STARTED), "host", False, 999)
    with pytest.raises(IllegalMoveError, match="must end first"):
        rules.may_start(race_after(STARTED), "host", False, 1000)


def test_rivals_change_only_between_rounds_and_one_that_stays_keeps_its_seat():
    changes = RaceChanges(rivals=("casual", "quick"))
    added = rules.Change([ev.Joined(3)], {3: Occupant(computer="casual")})
    assert rules.configure(race_after(), "host", changes) == added
    assert rules.configure(race_after(), "host", RaceChanges(rivals=())).events == [ev.Left(2)]
    with pytest.raises(IllegalMoveError, match="must end first"):
        rules.configure(race_after(STARTED), "host", changes)


def test_the_time_limit_suits_the_size():
    sizes = "beginner", "intermediate", "expert", "100x100/2000"
    assert [rules.time_limit_ms(parse_size(it)) / 60_000 for it in sizes] == [4, 7, 15, 30]
