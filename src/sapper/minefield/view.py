"""What a page may see of a Minefield game: everything, but the dice's secret only at the end."""

from sapper.core import chance
from sapper.core.codec import encode
from sapper.core.game import Json
from sapper.minefield import events as ev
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


def view(state: State) -> Json:
    untold = (ev.Started, ev.Stirred)  # The first holds the secret, and the seal shows the stirs.
    log = [_told(event) for event in state.history if not isinstance(event, untold)]
    return {**_table(state), "log": log}


def show(after: State, event: ev.Event) -> Json | None:
    """An event to animate, with the table as it lies afterwards."""
    return None if isinstance(event, ev.Started) else {**_told(event), "table": _table(after)}


def _told(event: ev.Event) -> Json:
    told = encode(event)
    if isinstance(event, ev.Moved):
        told["gain"] = progress(event.side, event.target) - progress(event.side, event.origin)
        on_entry_row = event.target[0] == ENTRY_ROW[OTHER[event.side]]
        told["shifted"] = on_entry_row and event.sent_to not in (None, "home")
    return told


def _table(state: State) -> Json:
    return {
        **open_table(state),
        "seal": {
            "hash": chance.commitment(state.secret),
            "stirs": state.stirs,
            "stirs_due": state.stirs_due,
        },
        "seed": state.secret.hex() if state.winner else None,
    }


def open_table(state: State) -> Json:
    """The part of the table that follows from the log alone."""
    position = state.position
    usable = usable_faces(position) if state.active else set()
    moves = position.legal_moves() if position.board else []
    return {
        "position": {**position.to_dict(), "goal": position.goal},
        "dice": [
            {
                "face": face,
                "active": slot in state.active,
                "rerolled": slot == state.rerolled,
                # Set aside, though it would have a move by now: it looks like a bug unless told.
                "missed": slot not in state.active and face in usable,
            }
            for slot, face in enumerate(state.faces)
        ],
        "moves": [_offer(position, move) for move in moves],
        "detonator": state.detonator,
        "craters": state.craters,
        "round": state.round,
        "turn": state.rolls,
        "winner": state.winner,
    }


def _offer(position: Position, move: Move) -> Json:
    return {
        "origin": move.origin,
        "target": move.target,
        "captures": capture(position, move) is not None,
        "gains": ground_gained(position, move) > 0,
    }
