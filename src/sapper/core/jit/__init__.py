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
"""Spares a kernel from being compiled again for each literal or narrow integer passed to it."""
Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass
class _Process:
    spent: float = 0
    """Of the budget. It counts processor time, since a busy machine slows the compiler too."""
    delay: float = 0
    """All the seconds on the wall clock that went to plain Python and to the compiler."""
    bulk_jobs: int = 0
    notice_due: bool = False


_process = _Process()


class Kernel:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        folders.note_source(function.__module__)
        update_wrapper(self, function)

    def __call__(self, *args: Any) -> Any:
        if not _has_compiler():
            return plain.run(self.plain, args)
        try:
            return self.compiled(*args)
        except NotCompiledError:
            pass
        return self._without_cache(args)

    def _without_cache(self, args: tuple[Any, ...]) -> Any:
        from sapper.core.jit.machine_code import compiler_allowed, lend_random_state

        began, cpu_began = time.monotonic(), time.thread_time()
        seconds_left = PLAIN_SECONDS - _process.spent
        try:
            if seconds_left > 0 and not _process.bulk_jobs:
                with suppress(AbandonedError), lend_random_state(plain.generator()):
                    return plain.attempt(self.plain, args, seconds_left)
            if _process.notice_due:
                _process.notice_due = False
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
        """The function with its own globals, in which each kernel that it calls has one form."""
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
    _process.notice_due = True
    try:
        yield
    finally:
        _process.notice_due = False


def renew_budget() -> None:
    """For a process that serves many people, so that their small jobs never add up to a wait."""
    _process.spent = 0


def clock() -> float:
    """Seconds for a deadline. They stand still in plain Python and while the compiler works."""
    return time.monotonic() - _process.delay


def can_keep_code() -> bool:
    """Whether what one process compiles is of any use to another."""
    return _has_compiler() and folders.root() is not None


@cache
def _has_compiler() -> bool:
    """Numba is slow to import, so it waits for the first call. Some platforms have no wheel."""
    try:
        from sapper.core.jit.machine_code import ENABLED
    except ImportError:
        return False
    return ENABLED
