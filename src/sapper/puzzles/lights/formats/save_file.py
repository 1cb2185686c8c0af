"""The save files of Simon Tatham's puzzles, which have lines of `KEY:length:value`."""

import re

from sapper.core.i18n import tr
from sapper.puzzles.puzzle import PuzzleError

SIGNATURE = re.compile(r"SAVEFILE *:\d+:Simon Tatham")


def game_id_in(text: str) -> str:
    """The saved moves are left out, so the puzzle starts afresh."""
    if (game := _value(text, "GAME")) != "Light Up":
        raise PuzzleError(tr("That is a saved game of {game}, not of Light Up.", game=game[:40]))
    # PARAMS is for the next new game, and may have another size than the current one.
    size = _value(text, "CPARAMS" if "CPARAMS" in text else "PARAMS")
    return f"{size}:{_value(text, 'DESC')}"


def _value(text: str, key: str) -> str:
    found = re.search(rf"(?<![A-Z]){key} *:(\d{{1,6}}):", text)
    value = text[found.end() :][: int(found[1])] if found else ""
    if not found or len(value) < int(found[1]):
        raise PuzzleError(
            tr("This save file has no whole {key} line, so it may be cut off.", key=key)
        )
    return value
