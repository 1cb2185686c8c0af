"""Plays rooms of every game straight on a hub, so that every kind of event is stored."""

import asyncio
import random
from contextlib import suppress
from datetime import date

from sapper.catalog import GAMES
from sapper.core.codec import parse
from sapper.core.game import BackgroundTask, IllegalMoveError
from sapper.core.room_log import Occupant
from sapper.minefield.events import Stir
from sapper.minesweeper import contest
from sapper.minesweeper.events import Abandon, AskHelp, Contest, Open
from sapper.minesweeper.formats.replay import game_on
from sapper.minesweeper.generator import deal_contest_board
from sapper.minesweeper.sizes import Size
from sapper.minesweeper.web import uploads
from sapper.puzzles import events as puzzles
from sapper.puzzles.rules import start_daily, start_loaded
from sapper.rooms.audience import Visitor
from sapper.rooms.clock import now_ms
from sapper.rooms.hub import Hub
from sapper.rooms.match.events import DeclineRematch, MatchTerms, OfferRematch, Resign
from sapper.rooms.request import Request
from sapper.workers.pool import Workers
from tests.support.replays import WIN, rawvf
from tests.support.wander import WANDERERS

PLAYER = "0" * 32
FRIEND = "1" * 32


async def play(room, commands, start_ms=1000):
    for number, command in enumerate(commands):
        if turn := room.listing.rules.waiting(room.state):
            with suppress(IllegalMoveError):
                request = Request(str(number), command, turn.number, start_ms + 700 * number)
                await room.submit([turn.seat], request)
    return room


async def run_task(room):
    """A room runs the background task that it waits for once someone enters."""
    if isinstance(room.listing.rules.waiting(room.state), BackgroundTask):
        room.enter(Visitor(PLAYER, lambda _message: None))
    while isinstance(room.listing.rules.waiting(room.state), BackgroundTask):  # noqa: ASYNC110
        await asyncio.sleep(0.01)


def wandering(room, count):
    dice, (choose, _) = random.Random(count), WANDERERS[room.header.game]
    return (choose(room.view(PLAYER), dice) for _ in range(count))


async def friends(hub, listing):
    """A timed game that is resigned, and its rematch."""
    seats = [Occupant(PLAYER, "Zoë"), Occupant()]
    room = await hub.create(listing, listing.options(), seats, MatchTerms(600, 5))
    await room.accept(FRIEND, "李")
    for player in (PLAYER, FRIEND):
        room.enter(Visitor(player, lambda _message: None))
    await play(room, wandering(room, 12), now_ms())
    offer = OfferRematch()
    ending = [(0, Resign()), (0, offer), (1, DeclineRematch()), (1, offer), (0, offer)]
    for number, (seat, command) in enumerate(ending):
        await room.submit([seat], Request(f"match{number}", command, None, now_ms()))
    async with hub.visit(room.match.rematch) as rematch:
        return [room, rematch]


async def from_files(hub):
    """An imported replay, and a game on its layout."""
    [read] = uploads.prepare(rawvf(*WIN, Player="李"), 5000)
    room_id, *_ = await hub.database.write(lambda connection: read.game.store(connection, PLAYER))
    start = game_on(read.layout, b"secret")
    async with hub.visit(room_id) as room:
        return [room, await hub.create_from(room.listing, start, [Occupant(PLAYER)])]


async def paper_puzzles(hub):
    """A loaded puzzle with every kind of change, and a puzzle of the day."""
    listing, seats = GAMES["puzzles"], [Occupant(PLAYER)]
    loaded = await hub.create_from(listing, start_loaded("6x6:h4g2b0g1h"), seats)
    await play(loaded, [puzzles.Mark(((0, 0),), "*"), puzzles.Undo(), puzzles.Redo()])
    order = start_daily(puzzles.Daily("mines", date(2026, 1, 1)))
    daily = await hub.create_from(listing, [order], seats)
    await run_task(daily)
    return [loaded, daily]


async def daily_game(hub):
    """A game on a shared board, which goes on after a mine."""
    board = deal_contest_board(Size(9, 9, 10), b"daily")
    events = contest.start(board, Contest("daily", "2026-01-01", 0, 86_400_000), b"secret")
    room = await hub.create_from(GAMES["minesweeper"], events, [Occupant(PLAYER)])
    return await play(room, [Open(min(board.layout.mines))])


async def record_rooms(database):
    """Returns each room's view, by its id."""
    hub, rooms = Hub(database, Workers()), []
    for name, listing in GAMES.items():
        seats = [Occupant(PLAYER, name) for name in ("Zoë", "李")[: listing.seats]]
        # A whole game of Minefield fills much of the file, so only the one below is finished.
        most = 60 if name == "minefield" else 3000
        for options, count in zip(WANDERERS[name][1] * 2, (most, 40, 25, 3), strict=False):
            room = await hub.create(listing, parse(listing.options, options), seats)
            await run_task(room)
            rooms.append(await play(room, wandering(room, count)))
    listing = GAMES["minesweeper"]
    room = await hub.create(listing, listing.options("expert", "opening"), [Occupant(PLAYER)])
    rooms += [await play(room, [Open((3, 3)), Abandon()]), await hub.again(room, PLAYER)]
    for size in ("beginner-dense", "3x3/2"):  # The second is refused.
        room = await hub.create(listing, listing.options(size, no_guess=True), [Occupant(PLAYER)])
        await room.submit([0], Request("first", Open((1, 1)), None, 1000))
        await room.submit([0], Request("help", AskHelp(), None, 2000))
        rooms.append(room)
    listing = GAMES["minefield"]
    room = await hub.create(listing, listing.options(2, stirs=2), [Occupant(PLAYER)] * 2)
    for seat, digit in enumerate("5a"):
        await room.submit([seat], Request(f"stir{seat}", Stir(digit * 32), 0, 500))
    rooms.append(await play(room, wandering(room, 3000)))
    for listing in GAMES.values():
        if listing.seats == 2:
            rooms += await friends(hub, listing)
    rooms += await from_files(hub)
    rooms += await paper_puzzles(hub)
    rooms.append(await daily_game(hub))
    for room in rooms:
        await room.refresh()  # Until then, a board that could be shared counts as secret.
    hub.close()
    hub.workers.close()
    return {room.header.id: room.view(PLAYER) for room in rooms}
