"""`.evfs`: a set of EVF games, from Metasweeper."""

from sapper.core.i18n import tr
from sapper.minesweeper.formats import evf
from sapper.minesweeper.formats.recording import MAX_BYTES, Cursor, GameSet, ReplayError


def matches(data: bytes) -> bool:
    """A set begins with 0, as EVF version 0 does, so this checks that a game follows the name."""
    cursor = Cursor(data)
    try:
        version, _ = cursor.unpack(">BH")
        cursor.string()
        return version == 0 and 0 < cursor.number(4) <= MAX_BYTES and evf.matches(cursor.take(12))
    except ReplayError:
        return False


def read(data: bytes) -> GameSet:
    cursor = Cursor(data, at=1)
    checksum_bytes = cursor.number(2)
    files: list[bytes] = []
    while cursor.at < len(data):
        cursor.string()
        files.append(cursor.take(cursor.number(4)))
        cursor.take(checksum_bytes)
        if not evf.matches(files[-1]):
            raise ReplayError(
                tr("game {number} of the set is not an EVF replay", number=len(files))
            )
    return GameSet(files, evf.read)
