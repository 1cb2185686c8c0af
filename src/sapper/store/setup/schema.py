"""Brings a database up to today's tables."""

from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, inspect, select

from sapper.store import tables
from sapper.store.driver.failures import DAMAGED
from sapper.store.errors import StoreError

VERSION_TABLE = Table(
    "alembic_version", MetaData(), Column("version_num", String(32), primary_key=True)
)


def revision(connection: Connection) -> str | None:
    """None for a database with no tables. One that this Sapper cannot use is refused."""
    if not (found := set(inspect(connection).get_table_names())):
        return None
    stored: str | None = None
    if {VERSION_TABLE.name, tables.log.name} <= found:
        stored = connection.scalar(select(VERSION_TABLE.c.version_num))
    if stored is None or not (stored.isdecimal() and len(stored) == len(tables.REVISION)):
        raise StoreError("it holds another program's tables")
    if stored > tables.REVISION:
        raise StoreError("a newer Sapper wrote it, so update Sapper first")
    if stored == tables.REVISION and not found >= set(tables.metadata.tables):
        raise StoreError(DAMAGED)
    return stored


def prepare(connection: Connection) -> None:
    if (found := revision(connection)) is None:
        # The same tables as the migrations make, without the time that Alembic takes to load.
        tables.metadata.create_all(connection)
        VERSION_TABLE.create(connection)
        connection.execute(VERSION_TABLE.insert().values(version_num=tables.REVISION))
    elif found < tables.REVISION:
        migrate(connection)


def migrate(connection: Connection, to: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    command.upgrade(config, to)
