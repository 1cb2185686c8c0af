"""Slow work that a game waits for, with the no-guess deal as the example."""

import asyncio
import time

import psutil
import pytest

from sapper.catalog import GAMES
from sapper.core.room_log import Occupant
from sapper.minesweeper.events import Mark, Open, Options
from sapper.rooms.audience import Visitor
from sapper.rooms.clock import now_ms
from sapper.rooms.hub import Hub
from sapper.rooms.request import Request
from sapper.workers.warm_up import COMPILER_NICENESS
from tests.support.client import Client
from tests.support.server import Server


class HeldWorkers:
    """Does no work until it is released."""

    def __init__(self):
        self.asked, self.released = asyncio.Event(), asyncio.Event()

    async def run(self, work):
        self.asked.set()
        await self.released.wait()
        return work()


async def clicked_room(hub, **options):
    room = await hub.create(GAMES["minesweeper"], Options(**options), [Occupant("ann")])
    await room.submit([0], Request("first", Open((0, 0)), None, 0))
    return room


@pytest.mark.player_check
def test_commands_wait_for_a_deal_in_order_while_other_games_go_on(database):
    async def wait():
        hub = Hub(database, HeldWorkers())
        room = await clicked_room(hub, size="beginner-dense", no_guess=True)
        marks = [Request(str(n), Mark((8, 8), mark), None, 1) for n, mark in enumerate("F?")]
        held = asyncio.gather(*(room.submit([0], mark) for mark in marks))
        await hub.workers.asked.wait()
        assert (await clicked_room(hub)).state.layout
        assert not held.done()
        released_ms = now_ms()
        hub.workers.released.set()
        assert await held == [True, True]
        assert (room.state.rows[0][0], room.state.rows[8][8]) == ("0", "?")
        assert room.state.running_since_ms >= released_ms

    asyncio.run(wait())


def test_a_deal_resumes_in_another_process_and_counts_once(database):
    async def resume():
        stalled, fresh = Hub(database, HeldWorkers()), Hub(database, HeldWorkers())
        room = await clicked_room(stalled, size="expert", no_guess=True)
        fresh.workers.released.set()
        async with fresh.visit(room.header.id) as copy:
            heard = asyncio.Queue()
            copy.enter(Visitor("ann", heard.put_nowait))
            assert (await heard.get())["view"]["dealing"]
            assert "opened" in [event["kind"] for event in (await heard.get())["events"]]
        stalled.workers.released.set()
        await room.submit([0], Request("late", Open((0, 0)), None, 0))
        assert room.state.running_since_ms == copy.state.running_since_ms

    asyncio.run(resume())


def test_after_a_refusal_another_square_can_be_tried(client):
    with client.join(client.create("minesweeper", size="3x3/5", no_guess=True)) as line:
        line.play({"kind": "open", "square": [1, 1]})
        assert "no room" in line.receive()["events"][-1]["refusal"]
        line.play({"kind": "open", "square": [0, 0]})
        last = line.receive()["events"][-1]
        assert (last["status"], last["refusal"]) == ("won", None)


def test_an_idle_server_loads_the_kernels_in_a_worker_and_not_in_itself(tmp_path):
    def has_compiler(process):
        return any("llvmlite" in area.path for area in process.memory_maps())

    def warm(child):
        try:
            return child.nice() < main.nice() + COMPILER_NICENESS and has_compiler(child)
        except psutil.Error:
            return False

    pytest.importorskip("numba")
    if not hasattr(psutil.Process, "memory_maps"):
        pytest.skip("This system does not list a process's libraries.")
    GAMES["minesweeper"].warm_up()  # At low priority, a first compile can outlast the test.
    server = Server(tmp_path / "sapper.db", warm_up=True)
    try:
        main = psutil.Process(server.process.pid)
        while not any(map(warm, main.children(recursive=True))):
            time.sleep(0.2)
        assert not has_compiler(main)
    finally:
        server.kill()


@pytest.mark.parametrize("size", ["30x16/170", "30x24/667"])
@pytest.mark.player_check
def test_the_densest_no_guess_boards_are_answered_off_the_clock_while_another_plays(server, size):
    dense_player, other = Client(server), Client(server)
    dense = dense_player.create("minesweeper", size=size, no_guess=True)
    with dense_player.join(dense) as waiting, other.join(other.create("minesweeper")) as playing:
        [begun] = waiting.play({"kind": "open", "square": [8, 15]})["events"][-1:]
        assert (begun["dealing"], begun["running_since_ms"]) == (True, None)
        assert playing.play({"kind": "open", "square": [4, 4]})["type"] == "update"
        while (view := dense_player.view(dense))["dealing"]:
            waiting.receive()
    assert view["refusal"] or view["rows"][8][15] == "0"
    assert view["elapsed_ms"] == 0
