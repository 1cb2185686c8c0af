"""Backups. From either database, a backup is an SQLite file that Sapper could also serve."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, Table, func, inspect, select

from sapper.store import tables
from sapper.store.driver import engines
from sapper.store.errors import StoreError
from sapper.store.queries import identity_version
from sapper.store.setup import files, schema, upgrade

BATCH = 500
_FILLED_WHEN_USED = (tables.rooms, tables.players, tables.sessions)
_READING, _WRITING = "Cannot read the database", "Cannot write the backup"


def back_up(place: Path | URL, file: Path) -> int:
    """Copies a snapshot of a database, at its own revision. Returns the number of games."""
    with (
        _snapshot(place) as (source, revision),
        engines.explained(_WRITING, file),
        files.created(file) as draft,
    ):
        if isinstance(place, Path):
            files.copy(place, draft)
        else:
            with engines.long_job(draft) as target:
                upgrade.begin_schema_change(target)
                schema.migrate(target, revision)
                (at_revision := MetaData()).reflect(target)
                _copy(at_revision.sorted_tables, source, place, target)
                target.commit()
        with files.reading(draft) as copy:
            return _count_games(copy)


def restore(file: Path, place: Path | URL) -> int:
    """Fills an unused database, all or nothing. Returns the number of games."""
    with _up_to_date(file) as source, engines.explained("Cannot restore into", place):
        if isinstance(place, Path):
            place.parent.mkdir(parents=True, exist_ok=True)
            files.examine(place)
            if not place.exists():
                place.touch(0o600)
        with engines.long_job(place) as target:
            upgrade.begin_schema_change(target)
            _prepare_empty(target)
            _copy(tables.metadata.sorted_tables, source, file, target)
            identity_version.increase(target)
            games = _count_games(target)
            if isinstance(place, URL):
                target.exec_driver_sql("ANALYZE " + ", ".join(tables.metadata.tables))
            target.commit()
    return games


@contextmanager
def _snapshot(place: Path | URL) -> Iterator[tuple[Connection, str]]:
    with engines.explained(_READING, place), ExitStack() as stack:
        if isinstance(place, Path):
            if not place.is_file():
                raise StoreError("there is no such file")
            files.check(place)
            source = stack.enter_context(files.reading(place))
        else:
            source = stack.enter_context(engines.long_job(place, isolation_level="REPEATABLE READ"))
        if (revision := schema.revision(source)) is None:
            raise StoreError("it holds nothing of Sapper’s")
        yield source, revision


@contextmanager
def _up_to_date(file: Path) -> Iterator[Connection]:
    """An older file is migrated in a copy, so that it stays as it is."""
    with _snapshot(file) as (source, revision):
        if revision == tables.REVISION:
            yield source
            return
    with (
        engines.explained("Cannot upgrade a temporary copy of", file),
        tempfile.TemporaryDirectory(prefix="sapper-") as folder,
    ):
        files.copy(file, copy := Path(folder, "copy.db"))
        with engines.long_job(copy) as source:
            upgrade.begin_schema_change(source)
            schema.migrate(source)
            yield source


def _prepare_empty(target: Connection) -> None:
    if schema.revision(target):
        present = set(inspect(target).get_table_names()) & set(tables.metadata.tables)
        checked = [table for table in _FILLED_WHEN_USED if table.name in present]
        # First without a lock, so that a mistaken restore does not hold up anyone's game.
        _require_unused(target, checked)
        if target.dialect.name == "postgresql":
            names = ", ".join(table.name for table in checked)
            target.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")
            _require_unused(target, checked)
    schema.prepare(target)
    for table in _copied_tables(reversed(tables.metadata.sorted_tables)):
        target.execute(table.delete())


def _require_unused(target: Connection, checked: Iterable[Table]) -> None:
    if any(target.execute(select(table).limit(1)).first() for table in checked):
        raise StoreError("it is not empty, so name a new database")


def _copy(which: Iterable[Table], source: Connection, at: Path | URL, target: Connection) -> None:
    for table in _copied_tables(which):
        for rows in _batches(table, source, at):
            target.execute(table.insert(), rows)


def _batches(table: Table, source: Connection, at: Path | URL) -> Iterator[list[dict[str, object]]]:
    query = select(table).execution_options(yield_per=BATCH)
    with engines.explained(_READING, at), source.execute(query) as found:
        for rows in found.mappings().partitions():
            yield [dict(row) for row in rows]


def _copied_tables(which: Iterable[Table]) -> list[Table]:
    """All but those about running processes, and Alembic's own, which is filled already."""
    return [
        table for table in which if table.name not in (*tables.TRANSIENT, schema.VERSION_TABLE.name)
    ]


def _count_games(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(tables.rooms)).scalar_one()
