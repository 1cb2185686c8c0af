import asyncio
import os
import sys
from concurrent.futures import Future
from functools import partial

import pytest

from sapper.workers.pool import CLIENT_KEY, NICENESS, ClientKey, Workers

ANN, BOB, CAT = ClientKey("ann", "school"), ClientKey("bob", "school"), ClientKey("cat", "home")


class HeldPool(dict):
    """Stands in for the processes: a piece of work is its name, and ends when the test says."""

    def submit(self, _runner, name, _language):
        return self.setdefault(name, Future())


@pytest.fixture
def pool(monkeypatch):
    held = HeldPool()
    monkeypatch.setattr("sapper.workers.pool.ProcessPoolExecutor", lambda *_: held)
    return held


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


async def ask(workers, client, name):
    CLIENT_KEY.set(client)
    task = asyncio.create_task(workers.run(name))
    await settle()
    return task


def test_one_client_leaves_room_for_their_own_game_and_for_others(pool):
    async def run(workers):
        for number in range(10):
            await ask(workers, ANN, f"hint {number}")
        await ask(workers, ClientKey("ann", "school", playing=True), "computer")
        for number in range(10):
            await ask(workers, ClientKey(f"new cookie {number}", "school"), f"shed {number}")
        await ask(workers, CAT, "cat")

    asyncio.run(run(Workers()))
    assert list(pool) == ["hint 0", "computer", "cat"]


def test_addresses_take_turns_and_so_do_their_players(pool):
    async def run(workers):
        for client in [ANN] * 4 + [BOB] * 2 + [CAT] * 2:
            await ask(workers, client, (client.player, object()))
        for _ in range(8):
            list(pool.values())[-1].set_result(None)
            await settle()
        assert workers.client_keys == []

    asyncio.run(run(Workers(1)))
    assert " ".join(player for player, _ in pool) == "ann ann cat bob cat ann bob ann"


def test_giving_up_frees_a_place_in_the_queue_but_not_a_process(pool):
    async def run(workers):
        for task in [await ask(workers, ANN, "begun"), await ask(workers, ANN, "waiting")]:
            task.cancel()
        await ask(workers, ANN, "next")
        assert list(pool) == ["begun"]
        pool["begun"].set_exception(ValueError())
        await settle()
        assert list(pool) == ["begun", "next"]

    asyncio.run(run(Workers()))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no niceness")
def test_a_worker_gives_way_to_the_server():
    workers = Workers()
    assert asyncio.run(workers.run(partial(os.nice, 0))) == min(19, os.nice(0) + NICENESS)
    workers.close()
