"""The file formats that a game can be exported in. The writers are in `formats`."""

from sapper.core.grid import tally
from sapper.core.i18n import msgid, tr
from sapper.minesweeper.messages import ExportFormat
from sapper.minesweeper.state import EXPLODED, State
from sapper.solver.layout import NUMBERS

EVF_MAX_MS = 2**24 - 1
EVF_TOO_LONG = msgid("an EVF file holds at most 4 hours and 39 minutes")


def export_formats(state: State) -> list[ExportFormat]:
    if not state.over or state.layout is None:
        return []
    return ["mbf"] if evf_refusal(state) else ["evf", "mbf"]


def evf_refusal(end: State) -> str | None:
    """Why a finished game cannot be written as EVF, or None if it can."""
    if end.frozen_until_ms:
        return tr("it went on after a mine, which EVF cannot hold")
    if end.inherited and not end.contest:
        return tr("it began in the middle of another game, which EVF cannot hold")
    # Not `begun`, because the clock has also run if a fatal first click was taken back.
    if not tally(end.rows, NUMBERS + EXPLODED):
        return tr("no square was opened in it")
    return tr(EVF_TOO_LONG) if end.elapsed_ms > EVF_MAX_MS else None
