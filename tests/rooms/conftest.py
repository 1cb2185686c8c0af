from contextlib import closing

import pytest

from sapper.store.database import Database


@pytest.fixture
def database(place):
    with closing(Database(place)) as opened:
        yield opened
