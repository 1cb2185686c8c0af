from contextlib import closing
from functools import partial
from itertools import accumulate
from random import Random

import pytest

from sapper.core.codec import to_text
from sapper.store import tables
from sapper.store.backup import back_up, restore
from sapper.store.database import Database
from sapper.store.path_codec import pack, unpack
from sapper.store.queries import paths
from tests.support.stores import open_room, write


@pytest.mark.parametrize("steps", [1, 16, 24, 54, 100])
def test_whole_pixels_and_hundredths_come_back_exactly(steps):
    pixels = [(0, 1, 7), (64, -63, 64), (5, 1000 * steps, -1000 * steps), (86_400_000, 0, 3)]
    samples = [(ms, x / steps, y / steps) for ms, x, y in pixels]
    assert unpack(pack(samples)) == samples


def test_any_other_place_is_kept_to_a_hundredth():
    assert unpack(pack([(0, 1.23456, -0.98765)])) == [(0, 1.23, -0.99)]


def test_a_pointer_that_never_rests_takes_under_a_fifth_of_its_json():
    """One batch from the page: 15 seconds of strokes that start and end slowly."""
    random, samples, x, y = Random(1), [], 15.0, 8.0
    times = accumulate(random.choice((20, 21, 21, 22)) for _ in range(750))
    for _ in range(50):
        dx, dy = random.gauss((15 - x) / 9, 2), random.gauss((8 - y) / 9, 2)
        for share in (3 * (n / 15) ** 2 - 2 * (n / 15) ** 3 for n in range(15)):
            samples.append((next(times), round(x + dx * share, 2), round(y + dy * share, 2)))
        x, y = x + dx, y + dy
    assert len(pack(samples)) <= len(to_text(samples)) / 5


def test_released_and_packed_batches_read_as_one_path_after_a_restore_and_a_backup(place, tmp_path):
    released = {"room": "room", "batch": 0, "start_ms": 900, "length": 2}
    released["samples"] = "[[0,0.062,1.5],[20,2,3.125]]"
    with closing(Database(tmp_path / "laptop.db")) as database:
        write(database, partial(open_room, room="room"))
        write(database, lambda connection: connection.execute(tables.paths.insert(), released))
        write(database, partial(paths.append, room="room", samples=[(950, 0.0625, 4.0)]))
    restore(tmp_path / "laptop.db", place)
    back_up(place, tmp_path / "copy.db")
    for stored in (place, tmp_path / "copy.db"):
        with closing(Database(stored)) as database:
            [path] = write(database, partial(paths.read, room="room"))
        assert path == [(900, 0.062, 1.5), (920, 2, 3.125), (950, 0.0625, 4)]
