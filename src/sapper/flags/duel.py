"""Flags as played by functions, under the real rules."""

from collections.abc import Callable, Sequence

from sapper.core.game import Seat
from sapper.flags import rules
from sapper.flags.events import CLAIMS, Bomb, Command, Open, Options
from sapper.flags.position import MOVERS, OPPONENTS, Move
from sapper.flags.state import apply, begin

Player = Callable[[list[str], int, bool, bool], Move]
"""It gets the rows, the total of mines, and whether it and its opponent have a bomb."""


def ask(
    player: Player, rows: Sequence[str], mines: int, mover: Seat, bombs: Sequence[bool]
) -> Command:
    as_mover = str.maketrans(CLAIMS[mover] + CLAIMS[1 - mover], MOVERS + OPPONENTS)
    seen = [line.translate(as_mover) for line in rows]
    move = player(seen, mines, bombs[mover], bombs[1 - mover])
    return (Bomb if move.bomb else Open)((move.row, move.col))


def play(players: Sequence[Player], secret: bytes) -> Seat:
    """The winner's seat."""
    state, bombs = begin(rules.start(Options(), secret)[0]), [True, True]
    while state.winner is None:
        mover = state.mover
        command = ask(players[mover], state.rows, len(state.layout.mines), mover, bombs)
        bombs[mover] = bombs[mover] and not isinstance(command, Bomb)
        for event in rules.decide(state, mover, command):
            state = apply(state, event)
    return state.winner
