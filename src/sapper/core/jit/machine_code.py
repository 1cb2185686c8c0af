"""A kernel's machine code. All use of Numba is here, its undocumented parts included."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba._helperlib import (  # type: ignore[attr-defined]
    rnd_get_np_state_ptr,
    rnd_get_state,
    rnd_set_state,
)
from numba.core.caching import FunctionCache
from numba.core.compiler_lock import global_compiler_lock

from sapper.core.jit.errors import NotCompiledError

ENABLED: bool = not numba.config.DISABLE_JIT

_allowed = False
"""Whether a kernel may be compiled. Only the holder of Numba's lock reads or writes it."""


class _Cache:
    """Numba's disk cache, except that any error counts as a cache miss."""

    def __init__(self, function: Callable[..., Any], folder: Path | None) -> None:
        self._name, self._disk_cache = function.__name__, folder and _disk_cache(function, folder)
        self._must_hit = True

    def load_overload(self, signature: object, context: Any) -> object:
        code = None
        if self._disk_cache:
            with suppress(Exception):  # A damaged pickle can raise anything.
                code = self._disk_cache.load_overload(signature, context)
        if code is None and self._must_hit:
            raise NotCompiledError
        return code

    def save_overload(self, signature: object, code: object) -> None:
        if self._disk_cache:
            try:
                self._disk_cache.save_overload(signature, code)
            except Exception:
                with suppress(OSError):
                    self._disk_cache.flush()  # It replaces a damaged index.
                    self._disk_cache.save_overload(signature, code)

    @contextmanager
    def compile_lock(self) -> Iterator[None]:
        """Waits for any process that is compiling this kernel, so that its work is reused.

        A caller's lock is taken before its callee's, and no kernel recurses, so none can deadlock.
        """
        from filelock import FileLock

        with ExitStack() as stack:
            if self._disk_cache:
                with suppress(OSError, NotImplementedError):
                    stack.enter_context(
                        FileLock(Path(self._disk_cache.cache_path, f"{self._name}.lock"))
                    )
            self._must_hit = False
            try:
                yield
            finally:
                self._must_hit = True


def _disk_cache(function: Callable[..., Any], folder: Path) -> Any:
    with global_compiler_lock:
        before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            files = FunctionCache(function)
        except (RuntimeError, OSError):
            return None
        finally:
            numba.config.CACHE_DIR = before
    # If it cannot write there, Numba picks a folder whose name has no fingerprint.
    return files if Path(files.cache_path).is_relative_to(folder) else None


def dispatcher(function: Callable[..., Any], folder: Path | None) -> Callable[..., Any]:
    """Calls cached machine code. Outside `compiler_allowed`, a miss raises NotCompiledError."""
    jitted: Any = numba.njit(nogil=True, error_model="numpy")(function)
    cache = jitted._cache = _Cache(function, folder)
    load_or_compile = jitted.compile

    def compile_if_allowed(signature: object) -> object:
        with global_compiler_lock:
            try:
                return load_or_compile(signature)
            except NotCompiledError:
                if not _allowed:
                    raise
            with cache.compile_lock():
                return load_or_compile(signature)

    jitted.compile = compile_if_allowed
    return jitted  # type: ignore[no-any-return]


@contextmanager
def compiler_allowed() -> Iterator[None]:
    global _allowed
    with global_compiler_lock:
        _allowed = True
        try:
            yield
        finally:
            _allowed = False


@contextmanager
def numba_random_state(generator: np.random.RandomState) -> Iterator[None]:
    """Copies Numba's random state into `generator`, and back again unless the block raises."""
    position, words = rnd_get_state(rnd_get_np_state_ptr())
    generator.set_state(("MT19937", np.array(words, np.uint32), position, 0, 0.0))
    yield
    state: Any = generator.get_state()
    rnd_set_state(rnd_get_np_state_ptr(), (state[2], state[1].tolist()))
