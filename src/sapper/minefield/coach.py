"""A hint, the chance of winning and a review."""

from sapper.core.game import Advice, IllegalMoveError
from sapper.minefield.messages import Chance, Hint
from sapper.minefield.observation import Observation
from sapper.minefield.review import rate_choices, review


def hint(observation: Observation) -> Hint:
    return {"turn": observation.turn, "choices": rate_choices(observation.position)}


def chance(observation: Observation) -> Chance:
    """South's chance of winning, which gives no move away."""
    return {"turn": observation.turn, "chance": rate_choices(observation.position)[0]["chance"]}


def warm_up() -> None:
    from sapper.minefield.bot import search

    search.warm_up()


def _require_real_game(observation: Observation) -> None:
    if observation.tutorial:
        raise IllegalMoveError("The coach does not judge the guided game.", "guided_game")


def _require_running(observation: Observation) -> None:
    _require_real_game(observation)
    if observation.winner:
        raise IllegalMoveError(
            "This game is over. Its review judges every move.", "over_see_review"
        )
    if observation.stirs_due:
        raise IllegalMoveError("The board has not been rolled yet.", "board_not_rolled")


def _require_winner(observation: Observation) -> None:
    _require_real_game(observation)
    if not observation.winner:
        raise IllegalMoveError(
            "Only a game with a winner has a review. "
            "This one is still being played, or was called off.",
            "no_winner",
        )


ADVICE = {
    "hint": Advice(hint, _require_running),
    "chance": Advice(chance, _require_running),
    "review": Advice(review, _require_winner),
}
