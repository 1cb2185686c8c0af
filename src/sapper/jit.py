"""Compiles hot loops with Numba, and leaves them as plain Python where it has no wheel."""

import hashlib
import inspect
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

try:
    import numba
except ImportError:
    numba = None

Array = NDArray[Any]
as_int: Callable[[Any], int] = int if numba is None else cast(Any, np.int64)
"""Spares a kernel from being compiled again for each literal or narrow integer passed to it."""
Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compiles a function on its first call, and keeps the machine code on disk."""
    if numba is None:
        return function
    # Numba notices a change in a kernel's own file, but not in a kernel that it calls.
    before = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(_cache_root() / _fingerprint(function.__module__))
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
    finally:
        numba.config.CACHE_DIR = before


@contextmanager
def one_compiler() -> Iterator[None]:
    """Waits until no other process of this user compiles here, so that its work is reused."""
    from filelock import FileLock

    with ExitStack() as stack:
        with suppress(OSError):  # Then the cache cannot be written either.
            _cache_root().mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(_cache_root() / "compiling.lock"))
        yield


def _cache_root() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("sapper", False) / "kernels")


@cache
def _fingerprint(module_name: str) -> str:
    """A digest of a module's source, and of every module that it takes a kernel from."""
    module = sys.modules[module_name]
    values = vars(module).values()
    sources = {value.py_func.__module__ for value in values if hasattr(value, "py_func")}
    others = [_fingerprint(name) for name in sorted(sources - {module_name})]
    return hashlib.sha256("".join([inspect.getsource(module), *others]).encode()).hexdigest()[:16]
