"""A finished game's log, as a page may see it. Everything passes through `view` and `show`."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from sapper.catalog import GAMES
from sapper.game import Json, Seat
from sapper.rooms import match_events
from sapper.store.queries.log import Entry

History = list[tuple[int, list[Any]]]
"""A game's own events, step by step, each step with its time. Step 0 starts the game."""


def history(game: str, entries: Sequence[Entry]) -> History:
    """Leaves out what belongs to the match, such as a taken seat or the offer of a rematch."""
    codec, steps = GAMES[game].events, []
    for entry in entries:
        events = (match_events.from_stored(event, codec) for event in entry.events)
        if own := [event for event in events if not isinstance(event, match_events.Event)]:
            steps.append((entry.at_ms, own))
    return steps


def reel(game: str, entries: Sequence[Entry], seat: Seat | None) -> Json:
    """The first view, and what each step showed. It runs in a worker."""
    rules = GAMES[game].rules
    (start_ms, opening), *rest = history(game, entries)
    state = rules.begin(opening[0])
    for event in opening[1:]:
        state = rules.apply(state, event)

    def steps(state: Any) -> Iterator[Json]:
        yield {"at_ms": start_ms, "events": []}
        for at_ms, events in rest:
            shown = []
            for event in events:
                state = rules.apply(state, event)
                shown.append(rules.show(state, event, seat))
            yield {"at_ms": at_ms, "events": [_unmasked(event) for event in shown if event]}

    return {"view": rules.view(state, seat), "steps": list(steps(state))}


def _unmasked(event: Json) -> Json:
    """Drops the `runs` that only hide the board for a pause, or bring it back.

    They are as large as the board, and a finished game has nothing to hide.
    """
    return {**event, "runs": ()} if event.get("masking") else event


def study(game: str, entries: Sequence[Entry], work: Callable[[History], Any]) -> Any:
    """For a worker, so that it reads the log as well as doing the work."""
    return work(history(game, entries))
