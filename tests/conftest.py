import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from sapper.store.database import Database
from sapper.store.location import locate
from sapper.store.setup import schema
from tests.support.client import Client
from tests.support.server import Server, connected

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl+C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def postgres():
    """Shared by the tests of one process. A test may restart it, but must leave it running."""
    from tests.support.postgres import Postgres, programs

    if programs() is None:
        give_up = pytest.fail if os.environ.get("SAPPER_NEED_POSTGRESQL") else pytest.skip
        give_up("PostgreSQL's server programs are not installed.")
    with Postgres(fsync=False) as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgresql"])
def place(request, tmp_path):
    """Where an empty database is."""
    if request.param == "sqlite":
        return tmp_path / "sapper.db"
    return locate(request.getfixturevalue("postgres").new_database())


@pytest.fixture(scope="session")
def unused_postgresql(postgres):
    Database(place := locate(postgres.new_database())).close()
    return place


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request):
    """A transaction on empty tables, which is rolled back."""
    on_sqlite = request.param == "sqlite"
    place = "sqlite://" if on_sqlite else request.getfixturevalue("unused_postgresql")
    with connected(place) as connection:
        schema.prepare(connection)
        yield connection
        connection.rollback()


@pytest.fixture(scope="session")
def server(request, tmp_path_factory):
    """Shared by the tests of one process. A test may restart it, but must leave it running."""
    if os.environ.get("SAPPER_TEST_DATABASE") == "postgresql":
        running = Server(request.getfixturevalue("postgres").new_database())
    else:
        running = Server(tmp_path_factory.mktemp("server") / "sapper.db")
    yield running
    running.kill()


@pytest.fixture
def client(server):
    return Client(server)
