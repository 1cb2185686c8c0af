import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from sapper.store import schema, tables
from sapper.store.database import Database
from sapper.store.errors import StoreError


def test_the_migrations_make_exactly_today_s_tables():
    with create_engine("sqlite://").begin() as connection:
        schema.migrate(connection)
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == tables.REVISION
        assert compare_metadata(context, tables.metadata) == []


def execute(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(statement)


def newer(file):
    Database(file).close()
    execute(file, "UPDATE alembic_version SET version_num = '9999'")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (newer, "a newer Sapper"),
        (lambda file: execute(file, "CREATE TABLE recipes (name)"), "another program"),
        (lambda file: file.write_text("Dear diary, " * 100), "not a database"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(tmp_path, make, cause):
    file = tmp_path / "sapper.db"
    make(file)
    before = file.read_bytes()
    with pytest.raises(StoreError, match=cause):
        Database(file)
    assert file.read_bytes() == before
