"""Several processes on one PostgreSQL. Each hub here has connections of its own, as they would."""

import asyncio
import time
from contextlib import ExitStack, asynccontextmanager, closing

import pytest
from websockets.exceptions import ConnectionClosed

from sapper.catalog import GAMES
from sapper.core.game import IllegalMoveError, Result
from sapper.core.grid import find
from sapper.core.room_log import Occupant
from sapper.flags.events import Open as Pick
from sapper.minesweeper.events import Open, Options, Pause, Resume
from sapper.rooms import background_turns, clock
from sapper.rooms import hub as hub_module
from sapper.rooms.audience import Visitor
from sapper.rooms.clock import now_ms
from sapper.rooms.cluster import postgres as cluster
from sapper.rooms.hub import Hub
from sapper.rooms.match.events import ClaimWin, MatchTerms, OfferRematch, Resign
from sapper.rooms.request import Request
from sapper.store.database import Database
from sapper.store.location import locate
from sapper.store.queries import log, presence
from tests.support.client import Client
from tests.support.server import Server, connected

FLAGS, FRIENDS = GAMES["flags"], [Occupant("ann"), Occupant("bo")]


class Workers:
    """Works in this process, or like a dead one never answers."""

    dead = False

    async def run(self, work):
        return await asyncio.Future() if self.dead else work()


@pytest.fixture
def address(postgres):
    return postgres.new_database()


@pytest.fixture
def two_hubs(address):
    @asynccontextmanager
    async def started():
        with ExitStack() as stack:
            databases = [stack.enter_context(closing(Database(locate(address)))) for _ in "ab"]
            hubs = [stack.enter_context(closing(Hub(it, Workers()))) for it in databases]
            for hub in hubs:
                await hub.start()
            yield hubs

    return started


async def until(holds):
    async with asyncio.timeout(60):
        while not holds():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


def send(room, seat, command):
    turn = room.turn and room.turn.number
    return room.submit([seat], Request(f"after{room.seq}", command, turn, now_ms()))


def miss(room):
    """A move in Flags that passes the turn."""
    safe = next(it for it in find(room.state.rows, "H") if it not in room.state.layout.mines)
    return send(room, room.turn.seat, Pick(safe))


def sit(room, player):
    heard = []
    room.enter(visitor := Visitor(player, heard.append))
    return visitor, heard


def test_a_notice_alone_carries_a_move_even_after_a_restart(two_hubs, postgres, monkeypatch):
    monkeypatch.setattr(cluster, "POLL_SECONDS", 999)

    async def play():
        async with two_hubs() as (one, other):
            room = await one.create(FLAGS, FLAGS.options(), FRIENDS)
            async with other.visit(room.header.id) as copy:
                for _ in range(3):
                    await miss(room)
                    await until(lambda: copy.state == room.state)
                await asyncio.to_thread(postgres.restart, "immediate")
                for _ in range(3):
                    await miss(room)
                    await until(lambda: copy.state == room.state)

    asyncio.run(play())


def test_with_every_notice_lost_nothing_is_answered_from_a_stale_room(two_hubs, monkeypatch):
    monkeypatch.setattr(cluster.Notifier, "send", lambda *_, **__: None)

    async def play():
        async with two_hubs() as (one, other):
            room = await one.create(GAMES["minesweeper"], Options("expert"), [Occupant("ann")])
            async with other.visit(room.header.id) as copy:
                await send(room, 0, Open((0, 0)))
                async with other.visit(room.header.id):
                    assert copy.state == room.state
                await room.submit([0], pause := Request("pause", Pause(), None, now_ms()))
                # Its clock is behind, and it has not heard of the pause.
                assert await copy.submit([0], Request("resume", Resume(), None, 0))
                assert copy.state.running_since_ms >= pause.at_ms
                assert not await copy.submit([0], pause)
                await until(lambda: room.seq == 3)
            room = await one.create(FLAGS, FLAGS.options(), [Occupant("ann"), Occupant()])
            async with other.visit(room.header.id) as copy:
                await room.accept("bo", "Bo")
                assert await copy.seats_held("bo") == [1]
                assert copy.match.seats[1] == Occupant("bo", "Bo")

    asyncio.run(play())


def test_a_friend_on_another_process_is_present_until_it_dies(two_hubs, monkeypatch):
    monkeypatch.setattr(presence, "LEASE_MS", 2500)

    async def play():
        async with two_hubs() as (one, other):
            room = await one.create(FLAGS, FLAGS.options(), FRIENDS, MatchTerms(claim_seconds=5))
            _, heard = sit(room, "ann")
            async with other.visit(room.header.id) as copy:
                bo, _ = sit(copy, "bo")
                await until(lambda: heard[-1]["match"]["present"] == [True, True])
                copy.leave(bo)
                await until(lambda: heard[-1]["match"]["present"] == [True, False])
                claim_at_ms = heard[-1]["match"]["claim_at_ms"][1]
                sit(copy, "bo")
                await until(lambda: now_ms() > claim_at_ms)
                with pytest.raises(IllegalMoveError, match="gone for 5 seconds"):
                    await send(room, 0, ClaimWin())
                await send(copy, 1, Resign())
                await send(copy, 1, OfferRematch())
                async with one.visit(room.header.id):
                    assert room.match.offer == 1
                other.close()
                await until(lambda: room.match.offer is None)
                assert heard[-1]["match"]["present"] == [True, False]

    asyncio.run(play())


def test_a_dead_process_leaves_its_clock_and_its_computer_to_another(
    two_hubs, address, monkeypatch
):
    monkeypatch.setattr(background_turns, "HEAD_START_SECONDS", 0.1)

    def entries(room):
        with connected(address) as connection:
            return log.entries(connection, room.header.id)

    async def play():
        async with two_hubs() as (one, other):
            one.workers.dead = True
            seats = [Occupant("ann"), Occupant(computer=next(iter(FLAGS.levels)))]
            solo = await one.create(FLAGS, FLAGS.options(), seats)
            timed = await one.create(FLAGS, FLAGS.options(), FRIENDS, MatchTerms(clock_seconds=2))
            async with other.visit(solo.header.id) as copy:
                sit(copy, "ann")
                await miss(solo)
                await until(lambda: copy.seq > 1)
            await miss(timed)
            await miss(timed)
            one.close()
            await until(lambda: entries(timed)[-1].events[-1].get("left_ms") == [0, 2000])
            async with other.visit(timed.header.id) as copy:
                assert copy.result == Result(1, "time")
            # The time for which nobody watched was given back.
            assert entries(timed)[-1].at_ms >= timed.match.deadline_ms + 2000

    asyncio.run(play())


def test_an_idle_match_leaves_memory_and_its_absence_goes_on_until_an_outage(
    two_hubs, address, monkeypatch
):
    monkeypatch.setattr(hub_module, "IDLE_SECONDS", 0.01)
    monkeypatch.setattr(presence, "OUTAGE_MS", 60_000)

    async def gone_since_ms(hub, room_id):
        async with hub.visit(room_id) as room:
            return room.audience.claim_at_ms(now_ms())[1] - 120_000

    async def play():
        async with two_hubs() as (one, other):
            room_id = (await one.create(FLAGS, FLAGS.options(), FRIENDS)).header.id
            async with one.visit(room_id) as room:
                bo, _ = sit(room, "bo")
                await one._cluster.sync_presence(room)
                before_ms = now_ms()
                room.leave(bo)
            await until(lambda: one.rooms_in_memory == 0)
            after_ms = now_ms()
            assert before_ms <= await gone_since_ms(other, room_id) <= after_ms
        with connected(address) as connection:
            connection.exec_driver_sql("UPDATE servers SET seen_ms = seen_ms - 3600000")
        async with two_hubs() as (one, _):
            assert await gone_since_ms(one, room_id) > after_ms

    asyncio.run(play())


@pytest.mark.parametrize("skew_seconds", [-90, 90])
def test_a_machine_whose_clock_is_wrong_keeps_the_databases_time(
    two_hubs, skew_seconds, monkeypatch
):
    class WrongTime:
        @staticmethod
        def time_ns():
            return time.time_ns() + skew_seconds * 10**9

    monkeypatch.setattr(clock, "time", WrongTime)
    monkeypatch.setattr(clock, "_offset_ns", 0)

    async def error_seconds():
        async with two_hubs():
            return abs(now_ms() / 1000 - time.time())

    assert asyncio.run(error_seconds()) < 5


def test_a_move_made_while_the_database_is_down_is_not_refused(postgres, address):
    server, move = Server(address), {"kind": "mark", "square": [0, 0], "mark": "F"}
    try:
        client = Client(server)
        room = client.create("minesweeper")
        with client.join(room) as line:
            postgres.stop()
            try:
                with pytest.raises(ConnectionClosed) as closed:
                    line.play(move, id="once")
            finally:
                postgres.start()
        assert closed.value.rcvd.code == 1013
        with client.join(room) as line:
            assert line.play(move, id="once")["seq"] == 1
    finally:
        server.kill()


def test_a_room_that_can_no_longer_time_out_is_not_adopted_for_ever(two_hubs, address):
    def heartbeat_ms(room_id):
        with connected(address) as connection:
            return log.attended_ms(connection, room_id)

    async def play():
        async with two_hubs() as (one, _):
            room = await one.create(FLAGS, FLAGS.options(), FRIENDS, MatchTerms(clock_seconds=60))
            async with one.visit(room_id := room.header.id):
                await until(lambda: heartbeat_ms(room_id))
            with connected(address) as connection:  # Bo signs in to Ann's account.
                log.set_occupant(connection, room_id, 1, Occupant("ann"))
            await one.reload_seats()
            await until(lambda: not heartbeat_ms(room_id))

    asyncio.run(play())
