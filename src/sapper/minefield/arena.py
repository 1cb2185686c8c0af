"""Minefield in the arena. Games run on the compiled rules, and the seats alternate."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from sapper.arena import entrants
from sapper.arena.match import ArenaError, Match, Terms
from sapper.minefield.bot.heuristic import FORWARD, SIDESTEP
from sapper.minefield.bot.player import STYLES, Style
from sapper.minefield.position import SHORT_GOAL, SIDES, STANDARD_GOAL, Move, Position

if TYPE_CHECKING:
    from sapper.core.jit import Array

BASELINES = {"forward": Style(FORWARD), "sidestep": Style(SIDESTEP)}
GOALS = {"standard": STANDARD_GOAL, "short": SHORT_GOAL}
MOST_CHOICES = 100_000

_STYLES = STYLES | BASELINES


@dataclass(frozen=True, slots=True)
class Moment:
    """A seat's choice, in the engine's form. The board changes as the game goes on."""

    seat: int
    board: "Array"
    markers: int
    dice: int

    def position(self) -> Position:
        from sapper.minefield.bot.translate import decode

        return decode(self.board, self.markers, self.dice, SIDES[self.seat])


def prepare(terms: Terms) -> Match:
    if len(terms.players) != 2:
        raise ArenaError("Minefield takes two players, such as: expert forward.")
    if terms.opening or (terms.size or "standard").lower() not in GOALS:
        raise ArenaError("For Minefield, --size is standard or short, and there is no --opening.")
    for name in terms.players:
        _style(name)  # A wrong name is refused before any process starts.
    return partial(_match, terms.players, GOALS[(terms.size or "standard").lower()])


def _style(name: str) -> "tuple[Style, Array] | None":
    """A built-in player and its weights, or None for a user's function."""
    from sapper.minefield.bot import network

    if name.lower() in _STYLES:
        return _STYLES[name.lower()], network.load()
    if name.endswith(".npy"):
        try:
            return STYLES["expert"], network.load(Path(name))
        except (OSError, ValueError, EOFError):
            raise ArenaError(f"{name} is not a file of weights from sapper train.") from None
    if ":" not in name:
        raise ArenaError(
            f"{name[:40]!r} is not a Minefield player: give {', '.join(_STYLES)}, "
            "weights.npy, module:function or file.py:function."
        )
    entrants.load(name)
    return None


def _match(players: tuple[str, ...], goal: int, number: int, seed: int) -> bool:
    *_, last = play(players[::-1] if number % 2 else players, goal, seed)
    return last.seat == number % 2


def play(players: tuple[str, ...], goal: int, seed: int) -> Iterator[Moment]:
    """Each moment of choice in a game. The last is the winner's."""
    from sapper.minefield.bot import course, engine, network
    from sapper.minefield.bot.expectimax import best_choice, new_buffers

    styles, chance = [_style(name) for name in players], Random(seed)
    if None in styles:
        entrants.seed_shared_generators(seed)
    desks = [style and new_buffers(style[1]) for style in styles]
    moves = new_buffers(network.load()).moves
    board, markers, dice = course.new_game(seed % 2**32, goal, moves)
    seat = 0
    for _ in range(MOST_CHOICES):
        yield (moment := Moment(seat, board, markers, dice))
        style, desk = styles[seat], desks[seat]
        if not dice:
            move = engine.STOP
        elif style is None or desk is None:
            move = _ask(players[seat], moment, moves)
        elif style[0].thinks(chance):
            move = best_choice(desk, board, markers, dice, float(style[0].margin))
        else:
            index = style[0].instinct.choose(
                course.list_options(board, markers, dice, moves), chance
            )
            move = engine.STOP if index is None else int(moves[index])
        markers, dice = course.advance(board, markers, dice, move, moves)
        if move == engine.STOP:
            seat = 1 - seat
        elif engine.has_won(board, markers):
            return
    raise ArenaError(f"{' and '.join(players)} did not finish a game in {MOST_CHOICES} moves.")


def _ask(name: str, moment: Moment, moves: "Array") -> int:
    from sapper.minefield.bot import engine
    from sapper.minefield.bot.translate import decode_move

    answer = entrants.load(name)(moment.position())
    legal = moves[: engine.legal_moves(moment.board, moment.markers, moment.dice, moves)].tolist()
    if isinstance(answer, Move | None):
        for move in (engine.STOP, *legal):
            if decode_move(moment.markers, move, SIDES[moment.seat]) == answer:
                return move
    shown = entrants.quote(answer)
    raise ArenaError(f"{name} answered {shown}, which is not a legal move or None.")
