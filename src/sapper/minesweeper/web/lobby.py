"""Minesweeper's part of the lobby: the daily boards and the races."""

from sqlalchemy import Connection

from sapper.minesweeper.web.daily import summary


def section(connection: Connection, player: str | None) -> dict[str, object]:
    return {"daily": summary.read(connection, player)}
