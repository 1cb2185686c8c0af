"""Sends players to other processes by value, since those cannot import a lambda or a notebook."""

import io
import pickle
import sys
from contextlib import redirect_stdout
from functools import lru_cache
from pkgutil import resolve_name
from typing import Any

import cloudpickle

from sapper.arena.terms import ArenaError, PlayGame
from sapper.arena.user_players import describe

_SHARED_GENERATORS = (
    "random:random.__self__",
    "numpy.random:random.__self__",
    "sapper.core.chance:BOT_RANDOM",
)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Sends the shared generators by name. After `from random import choice`, a player would
    otherwise get a copy of one, which the arena does not seed."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        loaded = (name for name in _SHARED_GENERATORS if name.partition(":")[0] in sys.modules)
        self._names = {id(resolve_name(name)): name for name in loaded}

    def reducer_override(self, value: object) -> Any:
        if name := self._names.get(id(value)):
            return resolve_name, (name,)
        return super().reducer_override(value)


def pack(play_game: PlayGame) -> bytes:
    file = io.BytesIO()
    try:
        _Pickler(file).dump(play_game)
    except Exception as error:
        raise _refusal(error) from error
    return file.getvalue()


@lru_cache(maxsize=1)
def unpack(packed: bytes) -> PlayGame:
    try:
        with redirect_stdout(sys.stderr):  # It may import a player's module.
            play_game: PlayGame = pickle.loads(packed)
    except Exception as error:
        raise _refusal(error) from error
    return play_game


def _refusal(error: Exception) -> ArenaError:
    return ArenaError(f"A player cannot go to another process, so use jobs=1: {describe(error)}.")
