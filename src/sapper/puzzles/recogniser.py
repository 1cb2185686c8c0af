"""Says where a dropped or pasted Lights puzzle leads."""

from sapper.core.codec import MalformedError
from sapper.core.i18n import msgid
from sapper.core.listing import Destination
from sapper.puzzles.lights import game_id, search
from sapper.puzzles.puzzle import PuzzleError

FEWEST_GRID_SQUARES = 16


def recognise(data: bytes) -> Destination | None:
    if len(data) > game_id.MAX_BYTES:
        return None
    text = game_id.text_of(data)
    named = game_id.names_its_format(text)
    try:
        clues = game_id.from_game_id(text)
        # A grid could also be a Minesweeper position, which hardly ever has one solution as Lights.
        if not named and (
            len("".join(clues.rows)) < FEWEST_GRID_SQUARES or not search.solve(clues)
        ):
            return None
    except PuzzleError as error:
        if named:
            raise MalformedError(str(error)) from None
        return None
    body = {"game_id": game_id.to_game_id(clues)}
    return Destination(
        "/puzzles", msgid("Leave this game to play the puzzle?"), "/api/puzzles/load", body
    )
