"""Starts a game at a position from a finished one, with new dice from there on."""

from collections.abc import Iterator
from typing import Literal

from sapper.core.game import no_such_step
from sapper.minefield import events as ev
from sapper.minefield.observation import public_log
from sapper.minefield.position import SHORT_GOAL, Position
from sapper.minefield.review import is_choice
from sapper.minefield.state import State, apply


def play_on(finished: State, step: int, secret: bytes) -> list[ev.Event]:
    choices = list(_choice_indices(finished))
    if finished.tutorial or step not in range(len(choices)):
        raise no_such_step(step)
    copied = public_log(finished)[: choices[step]]
    goal: Literal[2, 4] = 2 if finished.position.goal == SHORT_GOAL else 4
    return [ev.Started(goal, secret.hex(), inherited=len(copied)), *copied]


def _choice_indices(finished: State) -> Iterator[int]:
    """Where each step of the review is in the log."""
    state = State(secret=b"", position=Position(board=(), goal=finished.position.goal))
    for index, event in enumerate(public_log(finished)):
        if index >= finished.inherited and is_choice(state.position, event):
            yield index
        state = apply(state, event)
