import pytest

from sapper.minesweeper.formats.replay import facts, read_file
from tests.support.replays import WIN, needs_real_files, rawvf, real


@needs_real_files
@pytest.mark.parametrize(
    ("name", "played"),
    [
        ("avf-beg-1.avf", "2024-08-24T16:38:59"),
        ("avf-custom-1.avf", "2025-09-03T17:00:08"),
        ("evf-beg-1.evf", "2024-08-10T18:06:28.971031+00:00"),
        ("mvf-exp-1.mvf", "2008-01-26T00:40:32"),
        ("mvf-exp-4.mvf", "2007-02-17T22:59:34"),
        ("mvf-exp-2.mvf", None),
        ("rawvf-beg-1.rawvf", "2018-04-17T19:45:57"),
        ("rawvf-int-2.rawvf", None),
        ("rawvf-int-3.rawvf", "2021-05-23T17:55:44"),
    ],
)
def test_a_real_file_gives_its_date(name, played):
    assert facts(read_file(real(name)))["played"] == played


@pytest.mark.parametrize("stamp", ["0", "1.1.1970.00:00:00", "30.2.2020.10:00:00", "9" * 40, "x"])
def test_an_impossible_date_is_none(stamp):
    assert facts(read_file(rawvf(*WIN, Timestamp=stamp)))["played"] is None
