"""Rates every move of a finished game. Every chance here is blue's chance of winning."""

from dataclasses import replace
from typing import TYPE_CHECKING

from sapper.core.game import Seat
from sapper.core.grid import Grid
from sapper.flags import events as ev
from sapper.flags.messages import Choice, Forfeit, Mistake, Review, ReviewStep
from sapper.flags.observation import Observation, observe
from sapper.flags.position import Move, corners, goal, squares_of
from sapper.flags.reasons import explain
from sapper.flags.state import State, apply, begin
from sapper.flags.view import SEATS, table

if TYPE_CHECKING:
    from sapper.flags.bot.rating import Rated, Rating

MISTAKE_THRESHOLD = 0.02
"""A smaller loss is too close to the search's own error to count as a mistake."""
WORST_SHOWN = 5


def rate_position(observation: Observation) -> "Rating":
    from sapper.flags.bot.rating import Rating

    mover, bombs = observation.mover, observation.bombs
    return Rating(observation.movers_rows, observation.mines, (bombs[mover], bombs[1 - mover]))


def describe(rating: "Rating", rated: "Rated", seat: Seat) -> Choice:
    move = rated.move
    return {
        "move": {"row": move.row, "col": move.col, "bomb": move.bomb},
        "corners": corners(Grid.of(rating.rows), move),
        "mines": rating.expected_mines(move),
        "chance": 1 - rated.chance if seat else rated.chance,
    }


def review(observation: Observation) -> Review:
    """A move can only lose chance against the best one. All other change in play is luck."""
    assert observation.winner is not None

    def rate(state: State) -> "Rating | None":
        if max(map(state.score, SEATS)) >= state.goal:
            return None
        return rate_position(replace(observe(state), mines=observation.mines))

    grid = Grid.of(observation.rows)
    # The replay lays no mines, since the moves themselves say what each square showed.
    state = begin(ev.Started(grid.width, grid.height, (), goal(observation.mines), ""))
    for event in observation.moves[: observation.inherited]:
        state = apply(state, event)
    rating = rate(state)
    steps: list[ReviewStep] = []
    for event in observation.moves[observation.inherited :]:
        assert rating is not None
        after = apply(state, event)
        next_rating = rate(after)
        handed_over = after.mover != state.mover and bool(next_rating and next_rating.proved)
        steps.append(_step(state, rating, _move_of(event), handed_over))
        state, rating = after, next_rating

    result = last_chance = float(observation.winner == 0)
    forfeit: Forfeit | None = None
    if rating is not None:
        last_chance = describe(rating, rating.best, state.mover)["chance"]
        forfeit = {"seat": 1 - observation.winner, "chance": last_chance}
    chances = [*(step["chance"] for step in steps), last_chance]
    outcomes = zip(steps, chances[1:], strict=True)
    return {
        "steps": steps,
        "end": {"table": table(apply(state, ev.Won(observation.winner))), "chance": result},
        "start": chances[0],
        "luck": sum(after - step["played"]["chance"] for step, after in outcomes),
        "lost": [sum(step["loss"] for step in steps if step["seat"] == seat) for seat in SEATS],
        "forfeit": forfeit,
        "worst": [_worst(steps, seat) for seat in SEATS],
    }


def _move_of(event: ev.Opened | ev.Bombed) -> Move:
    if isinstance(event, ev.Opened):
        return Move(*event.square)
    (top, left), (bottom, right) = event.corners
    return Move((top + bottom) // 2, (left + right) // 2, bomb=True)


def _step(before: State, rating: "Rating", move: Move, handed_over: bool) -> ReviewStep:
    played = rating.rate(move)
    best, loss = describe(rating, rating.best, before.mover), rating.best.chance - played.chance
    return {
        "table": table(before),
        "seat": before.mover,
        "chance": best["chance"],
        "best": best,
        "played": describe(rating, played, before.mover),
        "loss": loss,
        "mistake": _mistake(rating, move, handed_over) if loss >= MISTAKE_THRESHOLD else None,
        "words": explain(rating),
    }


def _mistake(rating: "Rating", move: Move, handed_over: bool) -> Mistake:
    """`handed_over` says that the move left the opponent a proved mine."""
    if set(rating.proved).difference(squares_of(Grid.of(rating.rows), move)):
        return "missed_mine"
    if move.bomb:
        return "wasted_bomb"
    if rating.best.move.bomb:
        return "missed_bomb"
    return "gave_mines" if handed_over else "weaker_square"


def _worst(steps: list[ReviewStep], seat: Seat) -> list[int]:
    mistakes = [at for at, step in enumerate(steps) if step["seat"] == seat and step["mistake"]]
    return sorted(mistakes, key=lambda at: -steps[at]["loss"])[:WORST_SHOWN]
