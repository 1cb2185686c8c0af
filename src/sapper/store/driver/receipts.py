"""Makes a retried commit idempotent: each transaction stores its writer's batch number.

A writer whose connection broke during a commit learns from it whether that commit took place.
"""

import secrets
import time

from sqlalchemy import Connection, text

from sapper.store.tables import receipts

_KEPT_MS = 24 * 3600 * 1000
# If the earlier attempt is still on its way, this waits for it, and so the answer is final.
_CLAIM = text(
    "INSERT INTO receipts (writer, batch, at_ms) VALUES (:writer, :batch, :at_ms)"
    " ON CONFLICT (writer) DO UPDATE SET batch = excluded.batch, at_ms = excluded.at_ms"
    " WHERE receipts.batch < excluded.batch"
)


class Receipts:
    def __init__(self) -> None:
        self._writer = secrets.token_hex(16)

    def claim(self, connection: Connection, batch: int) -> bool:
        """Marks this transaction as that batch. False if the batch is already committed."""
        row = {"writer": self._writer, "batch": batch, "at_ms": _now_ms()}
        return bool(connection.execute(_CLAIM, row).rowcount)


def drop_old(connection: Connection) -> None:
    connection.execute(receipts.delete().where(receipts.c.at_ms < _now_ms() - _KEPT_MS))


def _now_ms() -> int:
    return time.time_ns() // 1_000_000
