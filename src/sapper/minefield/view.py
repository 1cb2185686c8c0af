"""What a page may see of a Minefield game: everything, but the dice's secret only at the end."""

from typing import cast

from sapper.core import chance
from sapper.core.codec import encode
from sapper.core.game import Json, Message
from sapper.core.i18n import tr
from sapper.minefield import events as ev
from sapper.minefield import messages, tutorial
from sapper.minefield.observation import public_log
from sapper.minefield.position import (
    ENTRY_ROW,
    OTHER,
    Move,
    Position,
    capture,
    ground_gained,
    progress,
    usable_faces,
)
from sapper.minefield.state import State


def view(state: State) -> messages.View:
    log = [_log_entry(event) for event in public_log(state)]
    if state.inherited:  # The entry itself is marked, because a page may draw a slice of the log.
        cast("Json", log[state.inherited - 1])["last_inherited"] = True
    return {**_table(state), "log": log, "inherited": state.inherited}


def show(after: State, event: ev.Event) -> Message | None:
    """An event to animate, with the table after it: `messages.LogEntry` and `TableAfter`."""
    if isinstance(event, ev.Started):
        return None
    return {**cast("Message", _log_entry(event)), "table": _table(after)}


def _log_entry(event: ev.Event) -> messages.LogEntry:
    entry = encode(event)
    if isinstance(event, ev.Moved):
        entry["gain"] = progress(event.side, event.target) - progress(event.side, event.origin)
        on_entry_row = event.target[0] == ENTRY_ROW[OTHER[event.side]]
        entry["shifted"] = on_entry_row and event.sent_to not in (None, "home")
    return cast("messages.LogEntry", entry)


def _table(state: State) -> messages.Table:
    return {
        **public_table(state),
        "tutorial": state.tutorial,
        "cue": _cue(state),
        "seal": {
            "hash": chance.commitment(state.secret),
            "stirs": state.stirs,
            "stirs_due": state.stirs_due,
        },
        "seed": state.secret.hex() if state.winner and not state.tutorial else None,
    }


def _cue(state: State) -> messages.Cue | None:
    if (cue := tutorial.next_cue(state)) is None or not cue.words:
        return None
    words = tr(cue.words)
    if cue.move is None:
        return {"move": None, "words": words}
    return {"move": {"origin": cue.move.origin, "target": cue.move.target}, "words": words}


def public_table(state: State) -> messages.PublicTable:
    position = state.position
    usable = usable_faces(position) if state.active else set()
    moves = position.legal_moves() if position.board else []
    return {
        "position": cast("messages.Position", {**position.to_dict(), "goal": position.goal}),
        "dice": [
            {
                "face": face,
                "active": slot in state.active,
                "rerolled": slot == state.rerolled,
                "missed": slot not in state.active and face in usable,
            }
            for slot, face in enumerate(state.faces)
        ],
        "moves": [_legal_move(position, move) for move in moves],
        "detonator": state.detonator,
        "craters": state.craters,
        "round": state.round,
        "turn": state.rolls,
        "winner": state.winner,
    }


def _legal_move(position: Position, move: Move) -> messages.Move:
    return {
        "origin": move.origin,
        "target": move.target,
        "captures": capture(position, move) is not None,
        "gains": ground_gained(position, move) > 0,
    }
