"""Flags in the arena. The seats alternate."""

import operator
from functools import partial
from random import Random

from sapper.arena import entrants
from sapper.arena.match import ArenaError, Match, Terms
from sapper.core.game import IllegalMoveError
from sapper.flags import Move, duel
from sapper.flags.bot.player import STYLES, Style, play_in

BASELINES = {"greedy": Style(), "careful": Style(caution=4)}

_STYLES = STYLES | BASELINES


def prepare(terms: Terms) -> Match:
    if len(terms.players) != 2:
        raise ArenaError("Flags takes two players, such as: expert greedy.")
    if terms.opening or terms.size:
        raise ArenaError("Flags has one board, so it takes no --size and no --opening.")
    for name in terms.players:
        _player(name, Random())  # A wrong name is refused before any process starts.
    return partial(_match, terms.players)


def _player(name: str, chance: Random) -> duel.Player:
    if name.lower() in _STYLES:
        return partial(play_in, _STYLES[name.lower()], chance)
    if ":" not in name:
        raise ArenaError(
            f"{name[:40]!r} is not a Flags player: give {', '.join(_STYLES)}, "
            "module:function or file.py:function."
        )
    entrants.load(name)
    return partial(_ask, name)


def _ask(name: str, *position: object) -> Move:
    answer = entrants.load(name)(*position)
    try:
        return Move(operator.index(answer.row), operator.index(answer.col), bool(answer.bomb))
    except (AttributeError, TypeError):
        raise ArenaError(f"{name} answered {entrants.quote(answer)}, not a flags.Move.") from None


def _match(names: tuple[str, ...], number: int, seed: int) -> bool:
    players = [_player(name, Random(f"{seed} {place}")) for place, name in enumerate(names)]
    entrants.seed_shared_generators(seed)
    try:
        winner = duel.play(players[::-1] if number % 2 else players, seed.to_bytes(32))
    except IllegalMoveError as error:
        suspects = " or ".join(name for name in dict.fromkeys(names) if ":" in name)
        raise ArenaError(f"In game {number + 1}, {suspects} had a move refused: {error}") from None
    return winner == number % 2
