"""What a player has learned: JSON values, under keys that each game chooses for itself."""

from typing import Any

from sqlalchemy import Connection, Row, select

from sapper.catalog import GAMES
from sapper.store.tables import progress


def read(connection: Connection, player: str, game: str, key: str) -> Any:
    """None if nothing is stored."""
    return connection.scalar(select(progress.c.value).filter_by(player=player, game=game, key=key))


def read_all(connection: Connection, player: str, game: str, prefix: str) -> dict[str, Any]:
    """The values whose keys have a prefix, by the rest of the key. The oldest comes first."""
    query = (
        select(progress.c.key, progress.c.value)
        .filter_by(player=player, game=game)
        .where(progress.c.key.startswith(prefix, autoescape=True))
        .order_by(progress.c.updated_ms, progress.c.key)
    )
    return {key.removeprefix(prefix): value for key, value in connection.execute(query)}


def write(
    connection: Connection, player: str, game: str, key: str, value: object, at_ms: int
) -> None:
    """None removes the key. The caller holds `locks.player`."""
    names = {"player": player, "game": game, "key": key}
    connection.execute(progress.delete().filter_by(**names))
    if value is not None:
        connection.execute(progress.insert().values(**names, value=value, updated_ms=at_ms))


def transfer(connection: Connection, source: str, target: str) -> None:
    """Where both players have a key, the game's `ProgressKeys` says which value is kept."""
    existing = {(row.game, row.key): row for row in _rows(connection, target)}
    for row in _rows(connection, source):
        rival = existing.get((row.game, row.key))
        if rival is None or _precedence(row) > _precedence(rival):
            write(connection, target, row.game, row.key, row.value, row.updated_ms)
    delete(connection, source)


def delete(connection: Connection, player: str) -> None:
    connection.execute(progress.delete().filter_by(player=player))


def export(connection: Connection, player: str) -> dict[str, dict[str, Any]]:
    """By game and then by key."""
    found: dict[str, dict[str, Any]] = {}
    for row in _rows(connection, player):
        if row.key.startswith(GAMES[row.game].progress.exported):
            found.setdefault(row.game, {})[row.key] = row.value
    return found


def _rows(connection: Connection, player: str) -> list[Row[Any]]:
    query = select(progress).filter_by(player=player).order_by(progress.c.game, progress.c.key)
    return list(connection.execute(query))


def _precedence(row: Row[Any]) -> float:
    return float(row.value if row.key in GAMES[row.game].progress.best_scores else row.updated_ms)
