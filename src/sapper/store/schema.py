"""Brings a database up to today's tables."""

from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, inspect, select

from sapper.store import tables
from sapper.store.errors import StoreError

_stamp = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


def prepare(connection: Connection) -> None:
    found = inspect(connection).get_table_names()
    if not found:
        # The same tables as the migrations make, without the time that Alembic takes to load.
        tables.metadata.create_all(connection)
        _stamp.create(connection)
        connection.execute(_stamp.insert().values(version_num=tables.REVISION))
        return
    ours = _stamp.name in found and tables.log.name in found
    revision = connection.scalar(select(_stamp.c.version_num)) if ours else None
    if revision is None:
        raise StoreError("it holds another program's tables")
    if revision > tables.REVISION:
        raise StoreError("a newer Sapper wrote it, so update Sapper first")
    if revision < tables.REVISION:
        migrate(connection)


def migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    command.upgrade(config, "head")
