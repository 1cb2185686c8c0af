"""The network's opinion of a Position."""

from sapper.core.jit import compiling
from sapper.minefield.bot import network
from sapper.minefield.bot.engine import STOP
from sapper.minefield.bot.expectimax import best_choice, glance_at_all, look_ahead, new_buffers
from sapper.minefield.bot.translate import decode_move, encode
from sapper.minefield.position import LENGTH, Move, Position


def best_move(position: Position, margin: float) -> Move | None:
    board, markers, dice = encode(position)
    move = best_choice(new_buffers(network.load()), board, markers, dice, margin)
    return decode_move(markers, move, position.turn)


def assess(position: Position) -> list[tuple[Move | None, float]]:
    """Each choice in an unfinished game, best first, with the mover's chance after it."""
    desk, (board, markers, dice) = new_buffers(network.load()), encode(position)
    count = glance_at_all(desk, board, markers, dice)
    glances = zip(desk.moves[:count].tolist(), desk.chances.tolist(), strict=False)
    choices = [
        (
            decode_move(markers, move, position.turn),
            chance if move == STOP else float(look_ahead(desk, board, markers, dice, move)),
        )
        # In this order, so that a win now comes before a sure win later.
        for move, chance in sorted(glances, key=lambda glance: -glance[1])
    ]
    return sorted(choices, key=lambda choice: -choice[1])


@compiling()
def warm_up() -> None:
    """Compiles the kernels, or loads them from disk."""
    position = Position((tuple(range(1, LENGTH + 1)),) * LENGTH, dice=(1,))
    best_move(position, 0.0)
    assess(position)
