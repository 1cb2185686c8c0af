"""The pure state of a room: no database, no event loop and no real time."""

import pytest

from sapper.catalog import GAMES
from sapper.core.game import IllegalMoveError, Result
from sapper.core.grid import find
from sapper.core.room_log import Header, Occupant
from sapper.flags.events import Open
from sapper.rooms.match import clocks
from sapper.rooms.match.events import Arranged, ClaimWin, Joined, OfferRematch, Resign
from sapper.rooms.request import Request
from sapper.rooms.state import RoomState

FLAGS, ANN, BO = GAMES["flags"], Occupant("ann"), Occupant("bo")


class Game:
    """Flags with 60 s on each clock and 20 s for a first move, made at the time 1000."""

    def __init__(self, second=BO):
        self.room, self.entries = RoomState(FLAGS, Header("id", "flags", (ANN, second))), []
        start = FLAGS.rules.start(FLAGS.options(), bytes(32))
        self.record([*start, Arranged(60, 0, 20, None, (0, 0))], 1000)

    def record(self, events, at_ms, seat=None):
        self.room.apply(step := self.room.prepare(events, at_ms, seat))
        self.entries.append(step.entry)

    def miss(self, at_ms):
        game, turn = self.room.game, self.room.turn
        safe = next(it for it in sorted(find(game.rows, "H")) if it not in game.layout.mines)
        request = Request("move", Open(safe), turn.number, at_ms)
        seat, events = self.room.decide_move([turn.seat], request)
        self.record(events, at_ms, seat)

    def ask(self, seat, command, claim_at_ms=(None, None)):
        request = Request("ask", command, None, 9000)
        seat, events = self.room.decide_match_command([seat], request, claim_at_ms, 9000, "next")
        self.record(events, 9000, seat)

    def check_refold(self):
        again = RoomState(FLAGS, self.room.header, self.entries)
        for part in ("game", "match", "seq", "result", "timeout_ms", "begun_ms", "latest_ms"):
            assert getattr(again, part) == getattr(self.room, part)


def test_a_prepared_entry_changes_nothing_until_it_is_applied():
    room = Game().room
    _, events = room.decide_match_command([0], Request("x", Resign(), None, 5), (), 5, "next")
    step = room.prepare(events, 5, 0, "x")
    assert (room.seq, room.result, room.result_after(step)) == (0, None, Result(1, "resigned"))
    room.apply(step)
    assert (room.seq, room.result, "x" in room.command_ids) == (1, Result(1, "resigned"), True)


def test_joining_names_nobody_and_starts_the_wait_for_a_first_move():
    game = Game(second=Occupant())
    assert (game.room.turn, game.room.timeout_ms) == (None, None)
    game.room.set_seats((ANN, BO))
    game.record([Joined(1)], 50_000)
    assert game.entries[-1].events == [{"kind": "match.joined", "seat": 1}]
    assert game.room.timeout_ms == 70_000
    game.check_refold()


@pytest.mark.parametrize(
    ("moves", "timeout_ms", "result"),
    [
        ((), 21_000, Result(None, "cancelled")),
        ((2000,), 22_000, Result(None, "cancelled")),
        ((2000, 3000), 63_000, Result(1, "time")),
    ],
)
def test_an_outage_puts_off_the_timeout_by_its_length(moves, timeout_ms, result):
    game = Game()
    for at_ms in moves:
        game.miss(at_ms)
    assert game.room.timeout_ms == timeout_ms
    game.record([clocks.after_outage(game.room.match, 10_000, 510_000)], 510_000)
    assert game.room.timeout_ms == timeout_ms + 500_000
    game.check_refold()
    game.record(game.room.decide_timeout(600_000), 600_000)
    assert (game.room.result, game.room.timeout_ms) == (result, None)


def test_a_claim_waits_for_its_time_and_a_rematch_for_both_friends():
    game = Game()
    game.miss(2000)
    game.miss(3000)
    with pytest.raises(IllegalMoveError) as refused:
        game.ask(0, ClaimWin(), claim_at_ms=(1, 9001))
    assert (refused.value.code, refused.value.arguments) == ("claim_too_early", {"seconds": 20})
    game.ask(0, ClaimWin(), claim_at_ms=(None, 9000))
    assert game.room.result == Result(0, "absence")
    for seat, rematch in ((0, None), (0, None), (1, "next")):
        game.ask(seat, OfferRematch())
        assert game.room.match.rematch == rematch
    game.check_refold()


@pytest.mark.parametrize(
    ("second", "seat", "number", "code"),
    [
        (Occupant(), 0, 0, "not_begun"),
        (BO, 1, 0, "not_your_turn"),
        (BO, 0, None, "turn_number_missing"),
        (BO, 0, 7, "stale_turn"),
    ],
)
def test_a_move_out_of_turn_is_refused_with_a_code(second, seat, number, code):
    with pytest.raises(IllegalMoveError) as refused:
        Game(second).room.decide_move([seat], Request("move", Open((0, 0)), number, 2000))
    assert refused.value.code == code
