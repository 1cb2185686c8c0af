import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support.client import Client
from tests.support.server import Server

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
def server(tmp_path_factory):
    """Shared by the tests of one process. A test may restart it, but must leave it running."""
    running = Server(tmp_path_factory.mktemp("server") / "sapper.db")
    yield running
    running.kill()


@pytest.fixture
def client(server):
    return Client(server)
