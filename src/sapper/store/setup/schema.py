"""Brings a database up to today's tables."""

from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, inspect, select

from sapper.store import tables
from sapper.store.driver.failures import DAMAGED
from sapper.store.errors import StoreError

STAMP = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


def revision(connection: Connection) -> str | None:
    """None for a database with no tables. One that this Sapper cannot use is refused."""
    if not (found := set(inspect(connection).get_table_names())):
        return None
    stamp: str | None = None
    if {STAMP.name, tables.log.name} <= found:
        stamp = connection.scalar(select(STAMP.c.version_num))
    if stamp is None or not (stamp.isdecimal() and len(stamp) == len(tables.REVISION)):
        raise StoreError("it holds another program's tables")
    if stamp > tables.REVISION:
        raise StoreError("a newer Sapper wrote it, so update Sapper first")
    if stamp == tables.REVISION and not found >= set(tables.metadata.tables):
        raise StoreError(DAMAGED)
    return stamp


def prepare(connection: Connection) -> None:
    if (found := revision(connection)) is None:
        # The same tables as the migrations make, without the time that Alembic takes to load.
        tables.metadata.create_all(connection)
        STAMP.create(connection)
        connection.execute(STAMP.insert().values(version_num=tables.REVISION))
    elif found < tables.REVISION:
        migrate(connection)


def migrate(connection: Connection, to: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    command.upgrade(config, to)
