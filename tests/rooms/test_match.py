import asyncio

from sapper.catalog import GAMES
from sapper.core.game import IllegalMoveError, Turn
from sapper.rooms import match
from sapper.rooms.hub import Hub
from sapper.rooms.match_events import Arranged
from sapper.store.queries.log import Occupant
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


def test_the_clocks_wait_for_both_and_add_the_increment_when_the_turn_passes():
    timed = match.Match((Occupant("ann"), Occupant("bo")))
    timed = match.apply(timed, Arranged(60, 2, 120, None, (0, 0)))
    for mover, following, at_ms, left_ms, running in [
        (0, 1, 5000, (60_000, 60_000), None),
        (1, 0, 9000, (60_000, 60_000), 0),
        (0, 0, 10_000, (59_000, 60_000), 0),
        (0, 1, 14_000, (57_000, 60_000), 1),
        (1, None, 15_000, (57_000, 59_000), None),
    ]:
        timed = match.apply(timed, match.clock_after_move(timed, Turn(mover), following, at_ms))
        assert (timed.clock.left_ms, timed.clock.running) == (left_ms, running)
