import shutil
import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from sapper.store import tables
from sapper.store.database import Database
from sapper.store.driver import engines
from sapper.store.errors import StoreError
from sapper.store.location import describe, locate
from sapper.store.setup import schema, upgrade
from tests.support.server import connected
from tests.support.stores import UNUSABLE, execute

OLD = Path(__file__).parents[1] / "stored" / "0001.db"


def test_the_migrations_make_exactly_today_s_tables(place):
    with connected(place) as connection:
        schema.migrate(connection)
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == tables.REVISION
        assert compare_metadata(context, tables.metadata) == []


@pytest.mark.parametrize("start", [None, "0002"])
def test_servers_that_start_together_migrate_once(place, start):
    if start:
        with connected(place) as connection:
            schema.migrate(connection, start)
            connection.execute(tables.rooms.insert(), {"id": "a", "game": "b", "created_ms": 0})
    with ThreadPoolExecutor(4) as threads:
        for database in list(threads.map(Database, [place] * 4)):
            database.close()
    with connected(place) as connection:
        assert schema.revision(connection) == tables.REVISION
        assert len(connection.execute(tables.unscored.select()).all()) == bool(start)


def test_the_switch_to_wal_waits_for_another_writer(tmp_path):
    file = tmp_path / "sapper.db"
    execute(file, "CREATE TABLE anything (id)")
    other = sqlite3.connect(file, check_same_thread=False)
    other.execute("BEGIN IMMEDIATE")
    threading.Timer(0.3, other.close).start()
    with engines.long_job(file) as connection:
        upgrade._switch_to_wal(connection)
    assert execute(file, "PRAGMA journal_mode") == [("wal",)]


def test_a_file_is_backed_up_before_it_is_migrated(tmp_path, caplog):
    file = Path(shutil.copy(OLD, tmp_path / "sapper.db"))
    (earlier := tmp_path / f"sapper.db.before-{tables.REVISION}").write_text("precious")
    for _ in range(2):
        Database(file).close()
    [copy] = set(tmp_path.iterdir()) - {file, earlier}
    assert (earlier.read_text(), str(copy) in caplog.text) == ("precious", True)
    assert execute(copy, "SELECT * FROM alembic_version") == [("0001",)]
    assert execute(copy, "SELECT * FROM log") == execute(file, "SELECT * FROM log")


@pytest.mark.parametrize("kind", UNUSABLE)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(tmp_path, kind):
    make, cause = UNUSABLE[kind]
    make(file := tmp_path / "sapper.db")
    before = file.read_bytes()
    with pytest.raises(StoreError, match=f"{file.name}: .*{cause}"):
        Database(file)
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (before, [file])


def test_postgresql_from_a_newer_sapper_is_refused(postgres):
    Database(place := locate(postgres.new_database())).close()
    with connected(place) as connection:
        connection.execute(schema.VERSION_TABLE.update().values(version_num="9999"))
    with pytest.raises(StoreError, match="a newer Sapper"):
        Database(place)


@pytest.mark.parametrize(
    "url",
    [
        "postgres://sapper:hunter2@{at}/postgres",
        " PostgreSQL://sapper@{at}/postgres?password=hunter2\n",
        "postgresql://sapper:x@hunter2@{at}/postgres",
        "postgresql://sapper:hunter2",
        "postgresql://sapper:hunter2@{at}/postgres?sslmode=x",
        "postgresql://sapper:hunter2@{at}/postgres?connect_timeout=x",
        "postgresql://sapper:hunter2@{at}/postgres?port=x",
    ],
)
def test_no_message_holds_the_password(postgres, url):
    with pytest.raises(StoreError) as refusal:
        Database(locate(url.format(at=f"127.0.0.1:{postgres.port}")))
    assert "hunter2" not in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_a_missing_driver_is_explained(postgres, monkeypatch):
    place = locate(postgres.new_database())
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(StoreError, match=f"{describe(place)}: .*pip install"):
        Database(place)
