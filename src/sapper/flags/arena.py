"""Flags in the arena. The seats alternate."""

import operator
from functools import partial
from random import Random

from sapper.arena import user_players
from sapper.arena.terms import ArenaError, PlayGame, Terms, Watch, player_names
from sapper.core.game import IllegalMoveError
from sapper.flags.bot.player import STRATEGIES, Strategy, choose_with
from sapper.flags.position import Move
from sapper.flags.whole_game import Game, Player

BASELINES = {"greedy": Strategy(), "careful": Strategy(caution=4)}

_BUILT_IN = STRATEGIES | BASELINES


def prepare(terms: Terms) -> PlayGame:
    players = player_names(terms)
    if len(players) != 2:
        raise ArenaError("Flags takes two players, such as: expert greedy.")
    if terms.opening or terms.size:
        raise ArenaError("Flags has one board, so it takes no --size and no --opening.")
    for name in players:
        _load_player(name, Random())  # A wrong name is refused before any process starts.
    return partial(_play_game, players)


def _load_player(name: str, rng: Random) -> Player:
    if name.lower() in _BUILT_IN:
        return partial(choose_with, _BUILT_IN[name.lower()], rng)
    if ":" not in name:
        raise ArenaError(
            f"{name[:40]!r} is not a Flags player: give {', '.join(_BUILT_IN)}, "
            "module:function or file.py:function."
        )
    user_players.load(name)
    return partial(_ask_user_player, name)


def _ask_user_player(name: str, *position: object) -> Move:
    answer = user_players.load(name)(*position)
    try:
        return Move(operator.index(answer.row), operator.index(answer.col), bool(answer.bomb))
    except (AttributeError, TypeError):
        shown = user_players.quote(answer)
        raise ArenaError(f"{name} answered {shown}, not a flags.Move.") from None


def _play_game(names: tuple[str, ...], number: int, seed: int, watch: Watch | None = None) -> bool:
    players = [_load_player(name, Random(f"{seed} {place}")) for place, name in enumerate(names)]
    user_players.seed_shared_generators(seed)
    game, first_seat = Game(seed=seed), number % 2
    if watch:
        watch(game)
    try:
        while not game.over:
            game.play(game.ask(players[game.mover != first_seat]))
            if watch:
                watch(game)
    except IllegalMoveError as error:
        suspects = " or ".join(name for name in dict.fromkeys(names) if ":" in name)
        raise ArenaError(f"In game {number + 1}, {suspects} had a move refused: {error}") from None
    return game.winner == first_seat
