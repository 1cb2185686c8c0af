"""Aimless players, one for each game. They try illegal commands as well as legal ones."""

from contextlib import suppress
from functools import cache

from sapper.core.game import BackgroundTask, IllegalMoveError
from sapper.core.grid import find
from sapper.flags import events as flags
from sapper.minefield import events as minefield
from sapper.minesweeper import events as minesweeper
from sapper.puzzles import events as puzzles
from sapper.puzzles.kinds import KINDS
from sapper.puzzles.puzzle import Clues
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


@cache
def solution_of(kind, rows, total):
    return KINDS[kind].solve(Clues(kind, rows, total))


def pencil(view, dice):
    """Mostly right, or it would never finish."""
    solution = solution_of(view["puzzle"], tuple(view["rows"]), view["total"])
    square = dice.choice([*find(view["rows"], "."), (0, 0), (9, 9)])
    if dice.random() < 0.9:
        mark = "*" if square in solution else dice.choice("x.")
        return puzzles.Mark((square,), mark, joined=dice.random() < 0.2)
    others = [puzzles.Undo(), puzzles.Redo()] * 20
    return dice.choice([*others, puzzles.Mark((square,), "*"), puzzles.Clear()])


WANDERERS = {
    "minesweeper": (sweep, [{"size": "6x5/6"}, {"size": "4x4/3", "undo": False}]),
    "minefield": (race, [{"goal": 2}, {"goal": 4}]),
    "flags": (hunt, [{}]),
    "puzzles": (pencil, [{"kind": kind, "size": "5x5"} for kind in KINDS]),
}


def wander(game, dice, commands):
    """Yields a game after each of its legal commands."""
    choose, options = WANDERERS[game]
    play = Play(game, dice.randbytes(32), **dice.choice(options))
    if isinstance(chore := play.rules.waiting(play.state), BackgroundTask):
        play.record(chore.conclude(chore.work(), 0))
    yield play
    for at_ms in range(commands):
        if play.result:
            return
        with suppress(IllegalMoveError):
            play.do(choose(play.view, dice), at_ms)
            yield play
