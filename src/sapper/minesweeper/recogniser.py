"""Says where a dropped or pasted Minesweeper file leads."""

from sapper.core.i18n import msgid
from sapper.core.listing import Destination
from sapper.minesweeper import read_position
from sapper.minesweeper.formats.recording import ReplayError
from sapper.minesweeper.formats.replay import read_games, reader_for
from sapper.minesweeper.listing import SEVERAL_REPLAYS
from sapper.minesweeper.screenshot.limits import is_picture
from sapper.solver.layout import Layout

ANALYSIS, WATCH = "/minesweeper/analyse", "/api/replays?watch=1"
PICTURE = Destination(ANALYSIS, msgid("Leave this game to analyse the picture?"))
POSITION = Destination(ANALYSIS, msgid("Leave this game to analyse the position?"), certain=False)
LAYOUT = Destination("/replays", msgid("Leave this game to play the layout?"), WATCH)
REPLAY = Destination("/replays", msgid("Leave this game to watch the replay?"), WATCH)


def recognise(data: bytes) -> Destination | None:
    if is_picture(data):
        return PICTURE
    try:
        reader_for(data)
    except ReplayError:
        return POSITION if _is_position(data) else None
    try:
        first, *others = read_games(data)
    except ReplayError:
        return POSITION if _is_position(data) else REPLAY  # Its route names the damage.
    return SEVERAL_REPLAYS if others else LAYOUT if isinstance(first, Layout) else REPLAY


def _is_position(data: bytes) -> bool:
    """Stricter than the reader, which also takes a stray number or a line of dots."""
    try:
        position = read_position(data)
    except ValueError:
        return False
    rows, marks = position.rows, "".join(position.rows)
    mixed = any(map(str.isdigit, marks)) and not marks.isdigit()
    return min(len(rows), len(rows[0])) > 1 and (mixed or position.mines is not None)
