"""Rates every choice in a finished game. Every chance here is south's chance of winning."""

from sapper.minefield import events as ev
from sapper.minefield.messages import (
    Choice,
    Forfeit,
    Path,
    RatedChoice,
    RatedStep,
    Review,
    ReviewStep,
)
from sapper.minefield.observation import Observation
from sapper.minefield.position import OTHER, Move, Position, Side
from sapper.minefield.state import State, apply
from sapper.minefield.view import public_table

MISTAKE_THRESHOLD = 0.01
"""A smaller loss is within the network's own error, so it does not count as a mistake."""
WORST_SHOWN = 5


def rate_choices(position: Position) -> list[Choice]:
    """The mover's choices, best first, each with the chance after it."""
    from sapper.minefield.bot.search import rank_choices

    return [
        {"move": _path(move), "chance": chance if position.turn == "south" else 1 - chance}
        for move, chance in rank_choices(position)
    ]


def review(observation: Observation) -> Review:
    """A choice can only lose chance against the best one. All other change in play is luck."""
    state = State(secret=b"", position=Position(board=(), goal=observation.position.goal))
    steps: list[RatedStep] = []
    forfeit: Forfeit | None = None
    for index, event in enumerate(observation.log):
        position = state.position
        if index >= observation.inherited and is_choice(position, event):
            steps.append(_rate(state, event, index))
        elif isinstance(event, ev.Won) and not position.winner:
            chance = rate_choices(position)[0]["chance"] if position.board else None
            forfeit = {"side": OTHER[event.side], "chance": chance}
        state = apply(state, event)
    result = float(state.winner == "south")
    end: ReviewStep = {"table": public_table(state), "told": len(observation.log), "chance": result}
    chances = [step["chance"] for step in steps] + [forfeit["chance"] or 0 if forfeit else result]
    outcomes = zip(steps, chances[1:], strict=True)
    return {
        "steps": [*steps, end],
        "luck": sum(after - step["played"]["chance"] for step, after in outcomes),
        "forfeit": forfeit,
        "lost": {"south": _lost(steps, "south"), "north": _lost(steps, "north")},
        "worst": {"south": _worst(steps, "south"), "north": _worst(steps, "north")},
    }


def _lost(steps: list[RatedStep], side: Side) -> float:
    return sum(step["loss"] for step in steps if step["side"] == side)


def _worst(steps: list[RatedStep], side: Side) -> list[int]:
    mistakes = [at for at, step in enumerate(steps) if step["side"] == side and step["slip"]]
    return sorted(mistakes, key=lambda at: -steps[at]["loss"])[:WORST_SHOWN]


def is_choice(before: Position, event: ev.Event) -> bool:
    """Whether the event is a choice that today's rules offer."""
    if isinstance(event, ev.Moved):
        return Move(event.origin, event.target) in before.legal_moves()
    return isinstance(event, ev.TurnEnded) and event.why == "stopped"


def _rate(before: State, event: ev.Event, index: int) -> RatedStep:
    position = before.position
    move = Move(event.origin, event.target) if isinstance(event, ev.Moved) else None
    choices = rate_choices(position)
    best, played = choices[0], next(choice for choice in choices if choice["move"] == _path(move))
    cost = _against(best, played)
    return {
        "table": public_table(before),
        "told": index,
        "side": position.turn,
        "chance": best["chance"],
        "best": best,
        "played": played,
        "choices": [_against(best, choice) for choice in choices],
        "loss": cost["loss"],
        "slip": cost["slip"],
    }


def _against(best: Choice, choice: Choice) -> RatedChoice:
    loss = abs(best["chance"] - choice["chance"])
    return {**choice, "loss": loss, "slip": loss >= MISTAKE_THRESHOLD}


def _path(move: Move | None) -> Path | None:
    return None if move is None else {"origin": move.origin, "target": move.target}
