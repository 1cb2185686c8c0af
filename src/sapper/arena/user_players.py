"""A user's own player, given as a function or named as `module:function` or `file.py:function`."""

import importlib
import importlib.util
import random
import reprlib
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any

from sapper.arena.terms import ArenaError, NamedFunction
from sapper.core.chance import BOT_RANDOM

_MAX_ITEMS = 100_000
_SHORT_REPR = reprlib.Repr()
_SHORT_REPR.maxother = 60


def load(name: str) -> Callable[..., Any]:
    """The named function. Whatever goes wrong, now or in a call, becomes an ArenaError."""
    # Two lambdas share a name, so they must not go through the cache.
    return _guard(name, name.function if isinstance(name, NamedFunction) else _find(name))


@cache
def _find(name: str) -> Callable[..., Any]:
    source, _, attribute = name.rpartition(":")
    if source.endswith(".py") and not Path(source).is_file():
        raise ArenaError(f"There is no file {source}.")
    try:
        with redirect_stdout(sys.stderr):
            function: Callable[..., Any] | None = getattr(_import(source), attribute, None)
    except (Exception, SystemExit) as error:
        raise ArenaError(f"{source} could not be loaded: {describe(error)}.") from error
    if not callable(function):
        raise ArenaError(f"{source} has no function called {attribute!r}.")
    return function


def _guard(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    def guarded(*arguments: object) -> object:
        try:
            answer = function(*arguments)
            # A generator does its work, and fails, only as it is read.
            return list(islice(answer, _MAX_ITEMS)) if isinstance(answer, Iterator) else answer
        except (Exception, SystemExit) as error:
            raise ArenaError(f"{name} failed{_failing_line(error)}: {describe(error)}.") from error

    return guarded


def quote(answer: object) -> str:
    """A wrong answer, short and on one line."""
    return " ".join(_SHORT_REPR.repr(answer).split())


def seed_shared_generators(seed: int) -> None:
    """Makes a player repeatable if it uses `random`, `numpy.random` or our `choose_move`."""
    BOT_RANDOM.seed(f"whim {seed}")  # Seeded results depend on these two prefixes.
    random.seed(f"player {seed}")
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed >> 32 & 0xFFFFFFFF)


@contextmanager
def shared_generators_restored() -> Iterator[None]:
    """Undoes that seeding, or a training loop would draw the same numbers after every run."""
    import numpy as np

    ours, pythons, numpys = BOT_RANDOM.getstate(), random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        BOT_RANDOM.setstate(ours)
        random.setstate(pythons)
        np.random.set_state(numpys)


def _import(source: str) -> ModuleType:
    if not source.endswith(".py"):
        sys.path.append(str(Path.cwd()))
        return importlib.import_module(source)
    file = Path(source).resolve()
    sys.path.append(str(file.parent))
    # Under a name of its own, so that a file called random.py replaces nothing.
    spec = importlib.util.spec_from_file_location(f"user_player_{file.stem}", file)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _failing_line(error: BaseException) -> str:
    """The last line that ran in the player's own file, rather than in a library that it called."""
    _, *frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    return f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""


def describe(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split()).rstrip(".:")
