"""Aimless players, one for each game. They try illegal commands as well as legal ones."""

from contextlib import suppress

from sapper.flags import events as flags
from sapper.game import IllegalMoveError
from sapper.minefield import events as minefield
from sapper.minesweeper import events as minesweeper
from tests.support.play import Play


def sweep(view, dice):
    square = (dice.randrange(view["height"]), dice.randrange(view["width"]))
    return dice.choice(
        [minesweeper.Open(square)] * 4
        + [minesweeper.Chord(square), minesweeper.Mark(square, dice.choice("HHF?"))]
        + [minesweeper.Undo(), minesweeper.Pause(), minesweeper.Resume(), minesweeper.Resume()]
    )


def race(view, dice):
    moves = [move for move in view["moves"] if move["gains"] or dice.random() < 0.2]
    steps = [minefield.Step(move["origin"], move["target"]) for move in moves]
    return dice.choice([*steps * 5, minefield.EndTurn(), minefield.Step("home", "off")])


def hunt(view, dice):
    square = (dice.randrange(view["height"]), dice.randrange(view["width"]))
    return flags.Bomb(square) if dice.random() < 0.05 else flags.Open(square)


WANDERERS = {
    "minesweeper": (sweep, [{"size": "6x5/6"}, {"size": "4x4/3", "undo": False}]),
    "minefield": (race, [{"goal": 2}, {"goal": 4}]),
    "flags": (hunt, [{}]),
}


def wander(game, dice, commands):
    """Yields a game after each of its legal commands."""
    choose, options = WANDERERS[game]
    play = Play(game, dice.randbytes(32), **dice.choice(options))
    yield play
    for at_ms in range(commands):
        if play.result:
            return
        with suppress(IllegalMoveError):
            play.do(choose(play.view, dice), at_ms)
            yield play
