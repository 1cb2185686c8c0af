"""Says why the coach's move is best. A sentence claims only what the rating has worked out."""

from typing import TYPE_CHECKING

from sapper.core.grid import Square, spell

if TYPE_CHECKING:
    from sapper.flags.bot.rating import Rating


def explain(rating: "Rating") -> str:
    move = rating.best.move
    square = (move.row, move.col)
    if move.bomb:
        mines = rating.expected_mines(move)
        return (
            f"Use the bomb, aimed at {spell(square)}. It finds {mines:.1f} mines on average, "
            "and wins more often than a square."
        )
    return _explain_mine(rating, square) if rating.proved else _explain_try(rating, square)


def _explain_mine(rating: "Rating", square: Square) -> str:
    if number := rating.number_proving(square):
        return (
            f"Take the mine at {spell(square)}. The {rating.rows[number[0]][number[1]]} at "
            f"{spell(number)} needs every covered square around it."
        )
    return f"Take the mine at {spell(square)}. Every layout that fits the board has one there."


def _explain_try(rating: "Rating", square: Square) -> str:
    chance = rating.mine_chance(square)
    own, most = _percent(chance), _percent(max(map(rating.mine_chance, rating.covered)))
    if chance == 0:
        return (
            f"Open {spell(square)}, which is safe, to pass the turn. "
            f"The likeliest mine, at {most}%, wins less often."
        )
    if own == most:
        return f"Open {spell(square)}. Its chance of a mine is {own}%, as high as any on the board."
    return (
        f"Open {spell(square)}. Its chance of a mine is {own}%. "
        f"The likeliest square, at {most}%, wins less often."
    )


def _percent(chance: float) -> int:
    """Never 0 or 100, which are kept for what is proved."""
    return min(max(round(chance * 100), 1), 99)
