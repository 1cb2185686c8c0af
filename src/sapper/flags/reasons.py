"""Says why the coach's move is best. A sentence claims only what the rating has worked out."""

from typing import TYPE_CHECKING

from sapper.core.grid import Square, spell
from sapper.core.i18n import tr

if TYPE_CHECKING:
    from sapper.flags.bot.rating import Rating


def explain(rating: "Rating") -> str:
    move = rating.best.move
    square = (move.row, move.col)
    if move.bomb:
        return tr(
            "Use the bomb, aimed at {square}. It finds {mines:.1f} mines on average, "
            "and wins more often than a square.",
            square=spell(square),
            mines=rating.expected_mines(move),
        )
    return _explain_mine(rating, square) if rating.proved else _explain_try(rating, square)


def _explain_mine(rating: "Rating", square: Square) -> str:
    if number := rating.number_proving(square):
        return tr(
            "Take the mine at {square}. The {number} at {number_square} needs every covered "
            "square around it.",
            square=spell(square),
            number=rating.rows[number[0]][number[1]],
            number_square=spell(number),
        )
    return tr(
        "Take the mine at {square}. Every layout that fits the board has one there.",
        square=spell(square),
    )


def _explain_try(rating: "Rating", square: Square) -> str:
    chance = rating.mine_chance(square)
    own, most = _percent(chance), _percent(max(map(rating.mine_chance, rating.covered)))
    if chance == 0:
        return tr(
            "Open {square}, which is safe, to pass the turn. "
            "The likeliest mine, at {highest}%, wins less often.",
            square=spell(square),
            highest=most,
        )
    if own == most:
        return tr(
            "Open {square}. Its chance of a mine is {percent}%, as high as any on the board.",
            square=spell(square),
            percent=own,
        )
    return tr(
        "Open {square}. Its chance of a mine is {percent}%. "
        "The likeliest square, at {highest}%, wins less often.",
        square=spell(square),
        percent=own,
        highest=most,
    )


def _percent(chance: float) -> int:
    """Never 0 or 100, which are kept for what is proved."""
    return min(max(round(chance * 100), 1), 99)
