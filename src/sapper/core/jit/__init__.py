"""Kernels: hot loops that run as plain Python until Numba has compiled them.

Compiling takes many seconds, and small work takes milliseconds without it. So a call uses machine
code if the cache has it, and otherwise waits for the compiler only once a budget of time is spent.
"""

import dis
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, cached_property, update_wrapper
from types import FunctionType
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from sapper.core.jit import folders, plain
from sapper.core.jit.errors import AbandonedError, NotCompiledError

PLAIN_SECONDS = 10.0
"""The budget for plain Python: about what it costs to compile one feature."""
NOTICE = "Compiling, which can take a minute. The result is kept for next time where possible."

Array = NDArray[Any]
as_int: Callable[[Any], int] = cast(Any, np.int64)
"""Casts to int64, so that a kernel is not compiled again for each literal or narrow integer."""
Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass
class _ProcessState:
    spent: float = 0
    """How much of the budget is used, in processor time: a busy machine slows the compiler too."""
    delay: float = 0
    """All the seconds on the wall clock that went to plain Python and to the compiler."""
    bulk_jobs: int = 0
    notice_pending: bool = False


_process = _ProcessState()


class Kernel:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        folders.cached_source(function.__module__)
        update_wrapper(self, function)

    def __call__(self, *args: Any) -> Any:
        if not _has_compiler():
            return plain.run(self.plain, args)
        try:
            return self.compiled(*args)
        except NotCompiledError:
            pass
        return self._on_cache_miss(args)

    def _on_cache_miss(self, args: tuple[Any, ...]) -> Any:
        from sapper.core.jit.machine_code import compiler_allowed, numba_random_state

        began, cpu_began = time.monotonic(), time.thread_time()
        seconds_left = PLAIN_SECONDS - _process.spent
        try:
            if seconds_left > 0 and not _process.bulk_jobs:
                with suppress(AbandonedError), numba_random_state(plain.generator()):
                    return plain.attempt(self.plain, args, seconds_left)
            if _process.notice_pending:
                _process.notice_pending = False
                print(NOTICE, file=sys.stderr, flush=True)
            with compiler_allowed():
                return self.compiled(*args)
        finally:
            _process.delay += time.monotonic() - began
            _process.spent += time.thread_time() - cpu_began

    @cached_property
    def plain(self) -> Callable[..., Any]:
        return self._copy(lambda callee: callee.plain, plain.GLOBALS)

    @cached_property
    def compiled(self) -> Callable[..., Any]:
        from sapper.core.jit.machine_code import dispatcher

        function = self._copy(lambda callee: callee.compiled, {})
        return dispatcher(function, folders.folder_for(function.__module__))

    def _copy(self, form: Callable[["Kernel"], object], overrides: dict[str, Any]) -> FunctionType:
        """A copy of the function, whose globals hold `form` of each kernel that it calls."""
        code, names = self.function.__code__, self.function.__globals__ | overrides
        used = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
        for name in used:
            if isinstance(names.get(name), Kernel):
                names[name] = form(names[name])
        return FunctionType(code, names)


def kernel(function: Function) -> Function:
    """Marks a module's function as a kernel. It must give the same answer in both forms."""
    return cast(Function, Kernel(function))


@contextmanager
def compiling() -> Iterator[None]:
    """For bulk work: in here, a kernel that is not in the cache is compiled at once."""
    _process.bulk_jobs += 1
    try:
        yield
    finally:
        _process.bulk_jobs -= 1


@contextmanager
def announcing() -> Iterator[None]:
    """In here, the first wait for the compiler is explained on stderr."""
    _process.notice_pending = True
    try:
        yield
    finally:
        _process.notice_pending = False


def renew_budget() -> None:
    """Resets the budget, so that a server's many small jobs never add up to a compilation."""
    _process.spent = 0


def clock() -> float:
    """A monotonic clock for deadlines. It leaves out time in plain Python and the compiler."""
    return time.monotonic() - _process.delay


def can_cache_code() -> bool:
    """Whether Numba is present and has a writable disk cache that other processes can use."""
    return _has_compiler() and folders.root() is not None


@cache
def _has_compiler() -> bool:
    """Imports Numba on the first call, since that is slow. Some platforms have no wheel."""
    try:
        from sapper.core.jit.machine_code import ENABLED
    except ImportError:
        return False
    return ENABLED
