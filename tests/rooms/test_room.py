import asyncio
import gc
import sqlite3
import weakref
from contextlib import closing

import pytest

from sapper.catalog import GAMES
from sapper.core.room_log import Occupant
from sapper.minesweeper.events import Mark, Options
from sapper.rooms import hub as hub_module
from sapper.rooms.audience import Visitor
from sapper.rooms.hub import Hub
from sapper.rooms.request import Request
from sapper.store.errors import StoreError
from sapper.workers.pool import Workers


def new_room(database):
    return Hub(database, Workers()).create(GAMES["minesweeper"], Options(), [Occupant("ann")])


def flag(col):
    return Request(f"flag{col}", Mark((0, col), "F"), None, 0)


def test_two_copies_of_a_room_agree_on_one_order_and_play_each_move_once(database):
    async def race():
        one = await new_room(database)
        async with Hub(database, Workers()).visit(one.header.id) as other:
            moves = [room.submit([0], flag(col)) for col in range(6) for room in (one, other)]
            played = await asyncio.gather(*moves)
        return played, one.state, other.state

    played, one, other = asyncio.run(race())
    assert sum(played) == 6
    assert one == other
    assert one.rows[0] == "FFFFFFHHH"


@pytest.mark.parametrize("place", ["sqlite"], indirect=True)
def test_a_move_that_cannot_be_stored_is_neither_shown_nor_kept(database, tmp_path):
    async def fail():
        room, heard = await new_room(database), []
        room.enter(Visitor("ann", heard.append))
        with closing(sqlite3.connect(tmp_path / "sapper.db")) as meddler:
            meddler.execute("ALTER TABLE log RENAME TO gone")
            with pytest.raises(StoreError):
                await room.submit([0], flag(0))
            assert (len(heard), room.state.rows[0][0]) == (1, "H")
            meddler.execute("ALTER TABLE gone RENAME TO log")
        assert await room.submit([0], flag(0))

    asyncio.run(fail())


def test_an_idle_room_leaves_memory_and_comes_back_whole(database, monkeypatch):
    monkeypatch.setattr(hub_module, "IDLE_SECONDS", 0)

    async def idle():
        hub, room_id = Hub(database, Workers()), (await new_room(database)).header.id
        async with hub.visit(room_id) as room:
            await room.submit([0], flag(0))
            async with hub.visit(room_id) as same:
                assert same is room
        await asyncio.sleep(0.01)
        async with hub.visit(room_id) as reloaded:
            assert reloaded is not room
            assert reloaded.state == room.state

    asyncio.run(idle())


def test_a_dropped_room_is_freed_without_a_garbage_collection(database):
    async def drop():
        hub = Hub(database, Workers())
        room = await hub.create(GAMES["minesweeper"], Options(), [Occupant("ann")])
        await room.submit([0], Request("first", Mark((0, 0), "F"), None, 0))
        watched = weakref.ref(room)
        del room
        hub._rooms.popitem()[1].close()
        await new_room(database)  # The writer holds its last batch until the next.
        return watched()

    gc.disable()
    try:
        assert asyncio.run(drop()) is None
    finally:
        gc.enable()
