"""Rates a move that a player tries at a step of a review, as the review rates the moves played."""

from dataclasses import replace

from sapper.core.codec import MalformedError
from sapper.core.grid import Grid
from sapper.core.i18n import trn
from sapper.flags import events as ev
from sapper.flags import rules
from sapper.flags.messages import TriedMove
from sapper.flags.observation import Observation, observe
from sapper.flags.position import Move, goal
from sapper.flags.review import MISTAKE_THRESHOLD, describe, rate_position
from sapper.flags.state import apply, begin


def position_for(game: Observation, step: int, move: Move) -> Observation:
    """The position before a step of the game. It raises unless the move is legal there."""
    count = len(game.moves) - game.inherited
    if not 0 <= step < count:
        raise MalformedError(
            trn(
                "The game has {count} move, and steps count from 0.",
                "The game has {count} moves, and steps count from 0.",
                count,
            )
        )
    grid = Grid.of(game.rows)
    # No mines are laid, since they have no bearing on whether a move is legal.
    state = begin(ev.Started(grid.width, grid.height, (), goal(game.mines), ""))
    for event in game.moves[: game.inherited + step]:
        state = apply(state, event)
    square = (move.row, move.col)
    rules.decide(state, state.mover, ev.Bomb(square) if move.bomb else ev.Open(square))
    return replace(observe(state), mines=game.mines)


def rate_try(position: Observation, move: Move) -> TriedMove:
    rating = rate_position(position)
    rated = rating.rate(move)
    loss = rating.best.chance - rated.chance
    choice = describe(rating, rated, position.mover)
    return {"choice": choice, "loss": loss, "slip": loss >= MISTAKE_THRESHOLD}
