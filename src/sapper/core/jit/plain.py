"""Runs a kernel as plain Python, so that its caller cannot tell the difference."""

import ctypes
import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from types import SimpleNamespace
from typing import Any

import numpy as np

from sapper.core.jit.errors import AbandonedError


class _ThreadState(threading.local):
    """Stands in for `np.random`. Like Numba's, its generator is the thread's own."""

    def __init__(self) -> None:
        self.deadline = self.next_check = math.inf
        self.generator = np.random.RandomState()
        self.seed, self.random = self.generator.seed, self.generator.random
        self.randint = self.generator.randint


_thread = _ThreadState()


def _range(*bounds: int) -> range:
    """Every long loop in a kernel has a `range` in it, so the deadline is checked here."""
    if time.monotonic() > _thread.next_check:  # The wall clock is far cheaper to read.
        if (left := _thread.deadline - time.thread_time()) <= 0:
            raise TimeoutError
        _thread.next_check = time.monotonic() + left
    return range(*bounds)


def _c_math_function(name: str) -> Callable[[Any], float]:
    """Machine code calls C's function for a float's width, whose last bit can differ from ours."""
    try:
        library = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
        double, single = (
            ctypes.CFUNCTYPE(kind, kind)((name + suffix, library))
            for kind, suffix in ((ctypes.c_double, ""), (ctypes.c_float, "f"))
        )
    except (OSError, AttributeError):
        double = single = getattr(math, name)
    return lambda value: (single if isinstance(value, np.float32) else double)(float(value))


GLOBALS = {
    "np": SimpleNamespace(**vars(np) | {"random": _thread}),
    "math": SimpleNamespace(
        **vars(math) | {name: _c_math_function(name) for name in ("lgamma", "log1p")}
    ),
    "range": _range,
    "as_int": int,
}
"""What a plain kernel sees under these names."""


def generator() -> np.random.RandomState:
    return _thread.generator


def run(function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
    with np.errstate(all="ignore"):
        return _to_python(function(*args))


def attempt(function: Callable[..., Any], args: tuple[Any, ...], seconds: float) -> Any:
    """Gives up after `seconds` of processor time, and where machine code would give inf or nan."""
    saved = [(array, array.copy()) for array in _writable_arrays(args)]
    _thread.deadline, _thread.next_check = time.thread_time() + seconds, time.monotonic() + seconds
    try:
        return run(function, args)
    except (TimeoutError, ArithmeticError, ValueError) as error:
        for array, contents in saved:
            array[...] = contents
        raise AbandonedError from error
    finally:
        _thread.next_check = math.inf


def _writable_arrays(value: object) -> Iterator[Any]:
    if isinstance(value, tuple):
        for part in value:
            yield from _writable_arrays(part)
    elif isinstance(value, np.ndarray) and value.flags.writeable:
        yield value


def _to_python(value: Any) -> Any:
    """NumPy's scalars as Python's, which is how Numba returns them."""
    if isinstance(value, tuple | list):
        return getattr(value, "_make", type(value))(map(_to_python, value))
    return value.item() if isinstance(value, np.generic) else value
