"""`.evfs`: a set of EVF games, from Metasweeper."""

from sapper.minesweeper.formats import evf
from sapper.minesweeper.formats.recording import MAX_BYTES, Cursor, ReplayError

MAX_GAMES = 500
MAX_SQUARES = 250_000
"""In all the games together, since measuring a board takes longer than reading it."""


def matches(data: bytes) -> bool:
    """A set begins with 0, as EVF version 0 does, so this checks that a game follows the name."""
    cursor = Cursor(data)
    try:
        version, _ = cursor.unpack(">BH")
        cursor.string()
        return version == 0 and 0 < cursor.number(4) <= MAX_BYTES and evf.matches(cursor.take(12))
    except ReplayError:
        return False


def split(data: bytes) -> list[bytes]:
    """The EVF file of each game."""
    cursor = Cursor(data, at=1)
    checksum_bytes = cursor.number(2)
    files: list[bytes] = []
    while cursor.at < len(data):
        if len(files) == MAX_GAMES:
            raise ReplayError(f"a set can have at most {MAX_GAMES} games")
        cursor.string()
        files.append(cursor.take(cursor.number(4)))
        cursor.take(checksum_bytes)
        if not evf.matches(files[-1]):
            raise ReplayError(f"game {len(files)} of the set is not an EVF replay")
    if sum(map(evf.squares, files)) > MAX_SQUARES:
        raise ReplayError(f"the boards of a set can have at most {MAX_SQUARES:,} squares in all")
    return files
