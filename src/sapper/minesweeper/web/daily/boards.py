"""Deals each day's boards from the server's secret, once, and stores them."""

from dataclasses import dataclass
from datetime import date
from functools import partial

from sqlalchemy import Connection, select

from sapper.core import chance
from sapper.minesweeper.contest import Board, layout_key
from sapper.minesweeper.generator import deal_contest_board
from sapper.minesweeper.sizes import Level
from sapper.minesweeper.web.daily import days
from sapper.records import daily_attempts
from sapper.rooms.clock import now_ms
from sapper.rooms.hub import Hub
from sapper.solver.layout import Layout
from sapper.store import locks
from sapper.store.queries import shared_boards
from sapper.store.tables import daily_boards, server_secrets

_NAME = "daily boards"
"""Of the secret, and of the lock under which it and the boards are stored."""


@dataclass(frozen=True, slots=True)
class DailyBoard:
    day: date
    level: Level
    board: Board
    ends_ms: int


def key(day: date, level: Level) -> dict[str, str]:
    """The columns that name a board, in `daily_boards` and in `daily_attempts`."""
    return {"game": days.GAME, "day": day.isoformat(), "level": level.name}


async def find_or_deal(hub: Hub, day: date, level: Level) -> DailyBoard:
    if stored := await hub.database.read(partial(_read, day=day, level=level)):
        return stored
    secret = chance.stirred(await hub.database.write(_server_secret), key(day, level).values())
    board = await hub.workers.run(partial(deal_contest_board, level.size, secret))
    dealt = DailyBoard(day, level, board, days.ends_ms(day))
    return await hub.database.write(partial(_store_if_first, dealt=dealt))


def _server_secret(connection: Connection) -> bytes:
    locks.hold(connection, _NAME)
    if stored := connection.scalar(select(server_secrets.c.value).filter_by(name=_NAME)):
        return bytes.fromhex(stored)
    secret = chance.new_secret()
    connection.execute(server_secrets.insert().values(name=_NAME, value=secret.hex()))
    return secret


def _read(connection: Connection, day: date, level: Level) -> DailyBoard | None:
    row = connection.execute(select(daily_boards).filter_by(**key(day, level))).first()
    if row is None:
        return None
    mines = frozenset(map(tuple, row.board["mines"]))
    layout = Layout(level.size.width, level.size.height, mines)
    return DailyBoard(day, level, Board(layout, tuple(row.board["first"])), row.ends_ms)


def _store_if_first(connection: Connection, dealt: DailyBoard) -> DailyBoard:
    """Returns the board that counts, which another request may have stored meanwhile."""
    locks.hold(connection, _NAME)
    if stored := _read(connection, dealt.day, dealt.level):
        return stored
    board = {"mines": sorted(dealt.board.layout.mines), "first": dealt.board.first}
    row = {**key(dealt.day, dealt.level), "board": board, "ends_ms": dealt.ends_ms}
    connection.execute(daily_boards.insert(), row)
    shared_boards.add(connection, layout_key(dealt.board.layout), dealt.ends_ms)
    daily_attempts.drop_old_deleted(connection, now_ms())
    return dealt
