"""A finished game, judged choice by choice. Every chance here is south's chance of winning."""

from collections.abc import Iterator
from dataclasses import fields

from sapper.core.codec import Codec
from sapper.core.game import Json
from sapper.minefield import events as ev
from sapper.minefield import view
from sapper.minefield.position import OTHER, SIDES, Move, Position
from sapper.minefield.state import State, apply, begin

SLIP = 0.01
"""A smaller loss is within the network's own error, and is not held against a move."""
WORST_SHOWN = 5

_EVENTS: Codec[ev.Event] = Codec(ev.Event)


def weigh(position: Position) -> list[Json]:
    """The mover's choices, best first, each with the chance after it. No move ends the turn."""
    from sapper.minefield.bot.search import assess

    return [
        {"move": _plain(move), "chance": chance if position.turn == "south" else 1 - chance}
        for move, chance in assess(position)
    ]


def review(seen: Json) -> Json:
    """A choice can only lose chance against the best one. All other change in play is luck."""
    steps = list(_steps(seen))
    choices, forfeit = steps[:-1], _forfeit(seen)
    chances = [step["chance"] for step in (*choices, forfeit or steps[-1])]
    outcomes = zip(choices, chances[1:], strict=True)
    return {
        "steps": steps,
        "luck": sum(after - step["played"]["chance"] for step, after in outcomes),
        "forfeit": forfeit,
        "lost": {
            side: sum(step["loss"] for step in choices if step["side"] == side) for side in SIDES
        },
        "worst": {side: _worst(choices, side) for side in SIDES},
    }


def _forfeit(seen: Json) -> Json | None:
    """Who lost before the goal was reached, and the chance then. An unrolled board has none."""
    state = _start(seen)
    for event in map(_event, seen["log"]):
        if isinstance(event, ev.Won) and not state.position.winner:
            chance = weigh(state.position)[0]["chance"] if state.position.board else None
            return {"side": OTHER[event.side], "chance": chance}
        state = apply(state, event)
    return None


def _start(seen: Json) -> State:
    return begin(ev.Started(seen["position"]["goal"], secret=""))


def _worst(choices: list[Json], side: str) -> list[int]:
    slips = [at for at, step in enumerate(choices) if step["side"] == side and step["slip"]]
    return sorted(slips, key=lambda at: -choices[at]["loss"])[:WORST_SHOWN]


def _steps(seen: Json) -> Iterator[Json]:
    """The table before each choice, and at the end. `told` counts the log's entries until then."""
    state = _start(seen)
    for told, entry in enumerate(seen["log"]):
        event = _event(entry)
        if judged := _judge(state.position, event):
            yield {"table": view.open_table(state), "told": told, **judged}
        state = apply(state, event)
    result = float(state.winner == "south")
    yield {"table": view.open_table(state), "told": len(seen["log"]), "chance": result}


def _judge(position: Position, event: ev.Event) -> Json | None:
    """None unless the event is a choice that today's rules offer."""
    move = Move(event.origin, event.target) if isinstance(event, ev.Moved) else None
    stopped = isinstance(event, ev.TurnEnded) and event.why == "stopped"
    if not stopped and (move is None or move not in position.legal_moves()):
        return None
    choices = weigh(position)
    best, played = choices[0], next(choice for choice in choices if choice["move"] == _plain(move))
    loss = abs(best["chance"] - played["chance"])
    return {
        "side": position.turn,
        "chance": best["chance"],
        "best": best,
        "played": played,
        "loss": loss,
        "slip": loss >= SLIP,
    }


def _event(entry: Json) -> ev.Event:
    """A log entry, less what the view added for the page."""
    names = [field.name for field in fields(_EVENTS.classes[entry["kind"]])]
    return _EVENTS.decode({name: entry[name] for name in ("kind", *names) if name in entry})


def _plain(move: Move | None) -> Json | None:
    return None if move is None else move._asdict()
