"""A hint, the chance of winning and a review. None of them is handed the secret behind the dice."""

from sapper.core.game import Advice, IllegalMoveError, Json
from sapper.minefield.position import Position
from sapper.minefield.review import review, weigh


def hint(seen: Json) -> Json:
    """Every choice, best first. `turn` tells a page whether the game has moved on since."""
    return {"turn": seen["turn"], "choices": weigh(Position.from_dict(seen["position"]))}


def chance(seen: Json) -> Json:
    """South's chance of winning, which gives no move away."""
    return {"turn": seen["turn"], "chance": hint(seen)["choices"][0]["chance"]}


def warm_up() -> None:
    from sapper.minefield.bot import search

    search.warm_up()


def _during_play(seen: Json) -> None:
    if seen["winner"]:
        raise IllegalMoveError("This game is over. Its review judges every move.")
    if seen["seal"]["stirs_due"]:
        raise IllegalMoveError("The board has not been rolled yet.")


def _when_over(seen: Json) -> None:
    if not seen["winner"]:
        raise IllegalMoveError(
            "Only a game with a winner has a review. "
            "This one is still being played, or was called off."
        )


ADVICE = {
    "hint": Advice(hint, _during_play),
    "chance": Advice(chance, _during_play),
    "review": Advice(review, _when_over),
}
