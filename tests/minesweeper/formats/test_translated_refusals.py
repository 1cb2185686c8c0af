import pickle

import pytest

from sapper.core.i18n import Language, use_language
from sapper.minesweeper.formats.position import PositionError, read_position

GERMAN = Language(
    "de",
    {
        "line {line}: {reason}": ("Zeile {line}: {reason}",),
        "This picture is damaged or cut off.": ("Bild beschädigt.",),
    },
)


@pytest.mark.parametrize(
    ("data", "start"),
    [(b"2x2x1\n1H\nHHH", "a, Zeile 3: "), (b"\x89PNG\r\n\x1a\n", "a: Bild beschädigt.")],
    ids=["text", "picture"],
)
def test_a_refusal_keeps_its_language_and_its_capitals_between_processes(data, start):
    with use_language(GERMAN), pytest.raises(PositionError) as refusal:
        read_position(data, source="a")
    assert str(pickle.loads(pickle.dumps(refusal.value))).startswith(start)
