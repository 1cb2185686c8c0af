"""A hint, the chances and a review."""

from sapper.core.game import Advice, IllegalMoveError
from sapper.flags.bot import player
from sapper.flags.messages import Chances, Hint
from sapper.flags.observation import Observation
from sapper.flags.position import Move
from sapper.flags.reasons import explain
from sapper.flags.review import describe, rate_position, review


def hint(observation: Observation) -> Hint:
    rating = rate_position(observation)
    best = describe(rating, rating.best, observation.mover)
    return {
        "turn": len(observation.moves),
        "move": best["move"],
        "corners": best["corners"],
        "words": explain(rating),
    }


def chances(observation: Observation) -> Chances:
    rating = rate_position(observation)
    return {
        "turn": len(observation.moves),
        "chances": rating.mine_chances,
        "winning": describe(rating, rating.best, observation.mover)["chance"],
    }


def warm_up() -> None:
    """Compiles the kernels of the computer and the coach, or loads them from disk."""
    from sapper.core.jit import compiling

    player.warm_up()
    with compiling():
        rating = rate_position(Observation(("HHHHH", "BBHHA"), 7, 0, (True, True)))
        rating.rate(Move(0, 0, bomb=True))


def _require_running(observation: Observation) -> None:
    if observation.winner is not None:
        raise IllegalMoveError(
            "This game is over. Its review judges every move.", "over_see_review"
        )


def _require_winner(observation: Observation) -> None:
    if observation.winner is None:
        raise IllegalMoveError(
            "Only a game with a winner has a review. "
            "This one is still being played, or was called off.",
            "no_winner",
        )


ADVICE = {
    "hint": Advice(hint, _require_running, at_one_screen=False),
    "chances": Advice(chances, _require_running, at_one_screen=False),
    "review": Advice(review, _require_winner),
}
