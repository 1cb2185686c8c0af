"""`read_replays`, which gives programs what `sapper replay --json` prints."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ReplaySummary:
    """For a bare layout, all that needs a game is None."""

    width: int
    height: int
    mines: int
    bbbv: int
    openings: int
    islands: int
    zini: int
    solved_bbbv: int | None
    won: bool | None
    seconds: float | None
    nf: bool | None
    played: str | None
    """ISO 8601, with a zone only if the file gives one."""
    left: int | None = None
    right: int | None = None
    chord: int | None = None
    player: str | None = None
    program: str | None = None
    mode: str | None = None


def read_replays(data: bytes) -> list[ReplaySummary]:
    """Each game in the bytes of a replay file, a set or a layout. A ValueError names the cause."""
    # Imported here, since the game's rules would slow every import of the package.
    from sapper.minesweeper.formats.replay import facts, read_games

    if not isinstance(data, bytes | bytearray | memoryview):
        raise TypeError(f"read_replays takes a file's bytes, not {type(data).__name__}.")
    return [ReplaySummary(**facts(game)) for game in read_games(bytes(data))]
