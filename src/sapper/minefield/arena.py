"""Minefield in the arena. The seats alternate.

Games run on the compiled rules. A test holds each to `Game` with the same seed, move for move.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from sapper.arena import user_players
from sapper.arena.terms import ArenaError, PlayGame, Terms, Watch, player_names
from sapper.minefield.bot.heuristic import FORWARD, SIDESTEP
from sapper.minefield.bot.player import STRATEGIES, Strategy
from sapper.minefield.position import SHORT_GOAL, SIDES, STANDARD_GOAL, Move, read_move
from sapper.minefield.whole_game import Game

if TYPE_CHECKING:
    from sapper.core.jit import Array
    from sapper.minefield.bot.compiled_choices import CompiledChoices

BASELINES = {"forward": Strategy(FORWARD), "sidestep": Strategy(SIDESTEP)}
GOALS = {"standard": STANDARD_GOAL, "short": SHORT_GOAL}
MAX_CHOICES = 100_000

_BUILT_IN = STRATEGIES | BASELINES


def prepare(terms: Terms) -> PlayGame:
    players = player_names(terms)
    if len(players) != 2:
        raise ArenaError("Minefield takes two players, such as: expert forward.")
    if terms.opening or (terms.size or "standard").lower() not in GOALS:
        raise ArenaError("For Minefield, --size is standard or short, and there is no --opening.")
    for name in players:
        _load_player(name)  # A wrong name is refused before any process starts.
    return partial(_play_game, players, GOALS[(terms.size or "standard").lower()])


def _load_player(name: str) -> "tuple[Strategy | None, Array]":
    """A player's strategy and weights. A user's function has no strategy."""
    from sapper.minefield.bot import network

    if name.lower() in _BUILT_IN:
        return _BUILT_IN[name.lower()], network.load()
    if name.endswith(".npy"):
        try:
            return STRATEGIES["expert"], network.load(Path(name))
        except (OSError, ValueError, EOFError):
            raise ArenaError(f"{name} is not a file of weights from sapper train.") from None
    if ":" not in name:
        raise ArenaError(
            f"{name[:40]!r} is not a Minefield player: give {', '.join(_BUILT_IN)}, "
            "weights.npy, module:function or file.py:function."
        )
    user_players.load(name)
    return None, network.load()


def _play_game(
    players: tuple[str, ...], goal: int, number: int, seed: int, watch: Watch | None = None
) -> bool:
    *_, last = play(players[::-1] if number % 2 else players, goal, seed, watch)
    return last.seat == number % 2


def play(
    players: tuple[str, ...], goal: int, seed: int, watch: Watch | None = None
) -> "Iterator[CompiledChoices]":
    """The position before each choice in a game. The last is the winner's.

    With `watch`, a `Game` follows the moves, and is shown at the start and after each one.
    """
    from sapper.minefield.bot import engine, simulation
    from sapper.minefield.bot.compiled_choices import CompiledChoices
    from sapper.minefield.bot.encoding import decode_move
    from sapper.minefield.bot.expectimax import new_buffers

    strategies, weights = zip(*map(_load_player, players), strict=True)
    if None in strategies:
        user_players.seed_shared_generators(seed)
    buffers, rng, seat = [new_buffers(own) for own in weights], Random(seed), 0
    scratch = buffers[0].scratch
    board, markers, dice = simulation.new_game(seed % 2**32, goal, scratch)
    if watch:
        watch(game := Game(seed=seed, goal=goal))
    for _ in range(MAX_CHOICES):
        yield (choices := CompiledChoices(seat, board, markers, dice, buffers[seat]))
        if not dice:
            move = engine.STOP
        elif strategy := strategies[seat]:
            move = strategy.choose(choices, rng)
        else:
            move = _ask_user_player(players[seat], choices)
        if watch and dice:  # `Game` itself passes a turn that has no dice.
            game.play(decode_move(markers, move, SIDES[seat]))
            watch(game)
        markers, dice = simulation.advance(board, markers, dice, move, scratch)
        if move == engine.STOP:
            seat = 1 - seat
        elif engine.has_won(board, markers):
            return
    raise ArenaError(f"{' and '.join(players)} did not finish a game in {MAX_CHOICES} moves.")


def _ask_user_player(name: str, choices: "CompiledChoices") -> int:
    from sapper.minefield.bot.encoding import decode_move

    answer = user_players.load(name)(choices.position())
    if isinstance(answer, Move | None):
        with suppress(ValueError):  # A malformed move is reported like an illegal one.
            wanted = answer and read_move(answer)
            for move in map(choices.move, [None, *range(len(choices.effects()))]):
                if decode_move(choices.markers, move, SIDES[choices.seat]) == wanted:
                    return move
    shown = user_players.quote(answer)
    raise ArenaError(f"{name} answered {shown}, which is not a legal move or None.")
