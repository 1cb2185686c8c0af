"""The seal on the dice, the players' values, and who learns the seed."""

import asyncio
import json
import pickle
import random
import re
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from sapper.catalog import GAMES
from sapper.core.codec import MalformedError, parse
from sapper.core.game import IllegalMoveError
from sapper.core.room_log import Occupant
from sapper.minefield.events import EndTurn, Options, Stir
from sapper.minefield.listing import computer
from sapper.rooms.hub import Hub
from sapper.rooms.request import Request
from sapper.server.routes import advice
from sapper.store.database import Database
from tests.support.play import Play
from tests.support.wander import race

ONE, TWO = "1" * 32, "2" * 32
PLAYER = "0" * 32


def stirred(*values, secret=b"secret"):
    play = Play("minefield", secret, goal=2, stirs=len(values))
    for value in values:
        play.do(Stir(value))
    return play


def finish(play):
    dice = random.Random(1)
    while not play.result:
        assert play.state.secret.hex() not in json.dumps([play.view, play.shown[-9:]])
        with suppress(IllegalMoveError):
            play.do(race(play.view, dice))
    return play.view


def test_nothing_is_rolled_until_each_seat_has_stirred_once():
    play = Play("minefield", stirs=2)
    promised = play.view["seal"]["hash"]
    with pytest.raises(IllegalMoveError, match="must be stirred"):
        play.do(EndTurn())
    play.do(Stir(ONE), seat=0)
    with pytest.raises(IllegalMoveError, match="not your turn"):
        play.do(Stir(ONE), seat=0)
    assert play.state.rolls == 0
    play.do(Stir(TWO), seat=1)
    assert play.view["seal"] == {"hash": promised, "stirs": (ONE, TWO), "stirs_due": 0}
    with pytest.raises(IllegalMoveError, match="before the board"):
        play.do(Stir(ONE))


def test_each_value_changes_the_board():
    stirs = [(), (ONE,), (TWO,), (ONE, ONE), (ONE, TWO), (TWO, ONE)]
    assert len({stirred(*values).state.position.board for values in stirs}) == len(stirs)


@pytest.mark.parametrize("value", ["", "1" * 31, "1" * 33, "G" * 32, ONE + "\n", "\u0661" * 32])
def test_a_malformed_value_is_refused(value):
    with pytest.raises(MalformedError, match="32 hexadecimal digits"):
        parse(Stir, {"value": value})


def test_a_computer_does_not_hold_up_the_stirring():
    play = Play("minefield", stirs=1)
    play.do(computer(play.observation, "easy"))
    assert play.view["position"]["board"]


@pytest.mark.parametrize("values", [(), (ONE, TWO)])
def test_the_script_in_the_manual_gives_every_roll(values):
    view = finish(stirred(*values))
    manual = (Path(__file__).parents[2] / "docs/players/minefield.md").read_text()
    script = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    command = [sys.executable, "-c", script, view["seal"]["hash"], view["seed"], *values]
    lines = iter(subprocess.check_output(command, text=True).splitlines())
    for event in view["log"]:
        if event["kind"] == "detonated":
            assert next(lines).endswith(f"Detonator {event['face']}")
        elif event["kind"] in ("laid", "rolled", "rerolled", "refilled"):
            rows = event.get("board") or [event["faces"] if "faces" in event else [event["face"]]]
            assert all(f"die {face}," in next(lines) for row in rows for face in row)


class Eavesdropper:
    """Workers that keep all that they are handed."""

    handed = b""

    async def run(self, work):
        self.handed += pickle.dumps(work)
        return work()


def test_no_worker_gets_the_seed_and_the_next_game_has_its_own(tmp_path, monkeypatch):
    async def run(hub):
        seats = [Occupant(PLAYER), Occupant(None, computer="easy")]
        room, dice = (
            await hub.create(GAMES["minefield"], Options(2, stirs=1), seats),
            random.Random(1),
        )
        await room.submit([0], Request("stir", Stir(ONE), 0, 0))
        while turn := room.listing.rules.waiting(room.state):
            if turn.seat:
                await room._background._play_computer(turn)
                continue
            with suppress(IllegalMoveError):
                command = race(room.view(PLAYER), dice)
                await room.submit([0], Request(str(turn.number), command, turn.number, 0))
        monkeypatch.setattr(advice, "hub_of", lambda _: hub)
        monkeypatch.setattr(advice, "player_of", lambda _: PLAYER)
        assert b"luck" in (await advice.advise(SimpleNamespace(), room.header.id, "review")).body
        repeats = [await hub.again(room, PLAYER) for _ in range(2)]
        for repeat in repeats:
            await repeat.submit([0], Request("stir", Stir(ONE), 0, 0))
        return room, *repeats

    workers = Eavesdropper()
    with closing(Database(tmp_path / "games.db")) as database:
        rooms = asyncio.run(run(Hub(database, workers)))
    seed = rooms[0].view(PLAYER)["seed"]
    assert seed.encode() not in workers.handed
    assert bytes.fromhex(seed) not in workers.handed
    # Both repeats follow from all that was revealed, with the same value, and still differ.
    assert len({room.state.secret for room in rooms}) == 3
    assert len({room.view(PLAYER)["log"][0]["board"] for room in rooms}) == 3
