import asyncio

from sapper.catalog import GAMES
from sapper.core.game import IllegalMoveError, Turn
from sapper.core.room_log import Occupant
from sapper.rooms import clock
from sapper.rooms import hub as hub_module
from sapper.rooms.hub import Hub
from sapper.rooms.match import clocks
from sapper.rooms.match.events import Arranged, MatchTerms
from sapper.rooms.match.state import Match
from sapper.workers.pool import Workers


def test_two_copies_of_a_room_give_the_seat_to_one_friend(database):
    async def race():
        listing, seats = GAMES["minefield"], [Occupant("ann"), Occupant()]
        one = await Hub(database, Workers()).create(listing, listing.options(), seats)
        async with Hub(database, Workers()).visit(one.header.id) as other:
            tries = one.accept("bo", None), other.accept("cy", None)
            return await asyncio.gather(*tries, return_exceptions=True), one.match, other.match

    answers, one, other = asyncio.run(race())
    assert {type(answer) for answer in answers} == {int, IllegalMoveError}
    assert one == other
    assert one.seats[1].player in ("bo", "cy")


def test_the_clocks_wait_for_both_and_add_the_increment_when_the_turn_passes():
    timed = Match((Occupant("ann"), Occupant("bo")))
    timed = timed.after(Arranged(60, 2, 120, None, (0, 0)))
    for mover, following, at_ms, left_ms, running in [
        (0, 1, 5000, (60_000, 60_000), None),
        (1, 0, 9000, (60_000, 60_000), 0),
        (0, 0, 10_000, (59_000, 60_000), 0),
        (0, 1, 14_000, (57_000, 60_000), 1),
        (1, None, 15_000, (57_000, 59_000), None),
    ]:
        timed = timed.after(clocks.after_move(timed, Turn(mover), following, at_ms))
        assert (timed.clock.left_ms, timed.clock.running) == (left_ms, running)


def test_the_wait_for_a_first_move_gets_an_outage_back(database, monkeypatch):
    monkeypatch.setattr(hub_module, "IDLE_SECONDS", 0)

    async def restart():
        listing, seats = GAMES["flags"], [Occupant("ann"), Occupant()]
        before, after = Hub(database, Workers()), Hub(database, Workers())
        room = await before.create(listing, listing.options(), seats, MatchTerms(clock_seconds=60))
        async with before.visit(room.header.id):
            await room.accept("bo", None)
        await asyncio.sleep(0.05)
        assert before.rooms_in_memory == 1  # Or else being unloaded would pass for an outage.
        before.close()
        monkeypatch.setattr(clock, "_offset_ns", 3600 * 10**9)
        async with after.visit(room.header.id) as room:
            assert room.result is None
            assert 60_000 < room.match.call_off_at_ms(None) - clock.now_ms() <= 120_000

    asyncio.run(restart())
