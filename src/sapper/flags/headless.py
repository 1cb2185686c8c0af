"""Plays Flags between functions, on the real rules and without a room."""

from collections.abc import Callable, Sequence

from sapper.core.game import Seat
from sapper.flags import rules
from sapper.flags.events import Bomb, Command, Open, Options
from sapper.flags.observation import Observation, observe
from sapper.flags.position import Move
from sapper.flags.state import apply, begin

Player = Callable[[list[str], int, bool, bool], Move]
"""It gets the rows, the total of mines, and whether it and its opponent have a bomb."""


def ask(player: Player, observation: Observation) -> Command:
    """The mover's command."""
    mover, bombs = observation.mover, observation.bombs
    move = player(list(observation.movers_rows), observation.mines, bombs[mover], bombs[1 - mover])
    return (Bomb if move.bomb else Open)((move.row, move.col))


def play(players: Sequence[Player], secret: bytes) -> Seat:
    """The winner's seat."""
    state = begin(rules.start(Options(), secret)[0])
    while state.winner is None:
        for event in rules.decide(state, state.mover, ask(players[state.mover], observe(state))):
            state = apply(state, event)
    return state.winner
