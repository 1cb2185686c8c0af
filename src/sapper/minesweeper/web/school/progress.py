"""A player's progress in the school. Pass these to `Database.read` or `Database.write`.

The listing's `ProgressKeys` says which keys are exported, and how a sign-in merges them.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from sqlalchemy import Connection

from sapper.accounts.sessions import require_reachable
from sapper.records import progress
from sapper.rooms.clock import now_ms
from sapper.store import locks

GAME = "minesweeper"
LESSON = "lesson:"
BEST_RUN = "best-run"

Value = TypeVar("Value")


def lessons_done(connection: Connection, player: str) -> set[str]:
    return set(read_all(connection, player, LESSON))


def mark_lesson_done(connection: Connection, player: str, slug: str) -> None:
    change(connection, player, LESSON + slug, lambda _: True)


def best_run(connection: Connection, player: str) -> int:
    """0 before the first run."""
    return read(connection, player, BEST_RUN) or 0


def record_run(connection: Connection, player: str, score: int) -> int:
    """Returns the best score, counting this one."""
    return change(connection, player, BEST_RUN, lambda best: max(int(best or 0), score))


def read(connection: Connection, player: str, key: str) -> Any:
    """None if nothing is stored."""
    return progress.read(connection, player, GAME, key)


def read_all(connection: Connection, player: str, prefix: str) -> dict[str, Any]:
    """By the rest of the key. The value that was changed longest ago comes first."""
    return progress.read_all(connection, player, GAME, prefix)


def change(connection: Connection, player: str, key: str, update: Callable[[Any], Value]) -> Value:
    """Atomically replaces a JSON value with `update` of it, and returns the new value.

    None stands for no value. `update` runs again if the transaction is retried.
    """
    hold(connection, player)
    value = update(read(connection, player, key))
    write(connection, player, key, value)
    return value


def hold(connection: Connection, player: str) -> None:
    """Keeps other writers from this player's progress until the transaction ends."""
    require_reachable(connection, player)
    locks.player(connection, player)


def write(connection: Connection, player: str, key: str, value: object) -> None:
    """Call `hold` first. None removes the key."""
    progress.write(connection, player, GAME, key, value, now_ms())
