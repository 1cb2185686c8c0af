"""The compiled search, for callers that have a Position."""

from sapper.core.jit import compiling
from sapper.minefield.bot import network
from sapper.minefield.bot.encoding import decode_move, encode
from sapper.minefield.bot.engine import STOP
from sapper.minefield.bot.expectimax import best_choice, evaluate_choices, look_ahead, new_buffers
from sapper.minefield.position import LENGTH, Move, Position


def best_move(position: Position, margin: float) -> Move | None:
    board, markers, dice = encode(position)
    move = best_choice(new_buffers(network.load()), board, markers, dice, margin)
    return decode_move(markers, move, position.turn)


def rank_choices(position: Position) -> list[tuple[Move | None, float]]:
    """Each choice in an unfinished game, best first, with the mover's chance after it."""
    buffers, (board, markers, dice) = new_buffers(network.load()), encode(position)
    count = evaluate_choices(buffers, board, markers, dice)
    estimates = zip(buffers.moves[:count].tolist(), buffers.chances.tolist(), strict=False)
    choices = [
        (
            decode_move(markers, move, position.turn),
            chance if move == STOP else float(look_ahead(buffers, board, markers, dice, move)),
        )
        # In this order, so that a win now comes before a sure win later.
        for move, chance in sorted(estimates, key=lambda estimate: -estimate[1])
    ]
    return sorted(choices, key=lambda choice: -choice[1])


@compiling()
def warm_up() -> None:
    """Compiles the kernels, or loads them from disk."""
    position = Position((tuple(range(1, LENGTH + 1)),) * LENGTH, dice=(1,))
    best_move(position, 0.0)
    rank_choices(position)
