"""The folders of the disk cache for compiled kernels."""

import hashlib
import inspect
import os
import sys
import tempfile
from functools import cache
from pathlib import Path
from types import ModuleType

import numpy as np
from platformdirs import user_cache_path

_sources: dict[ModuleType, str] = {}


def cached_source(module_name: str) -> str:
    """A module's source as read at import: an upgrade may replace a running process's files."""
    module = sys.modules[module_name]
    if module not in _sources:
        _sources[module] = inspect.getsource(module)
    return _sources[module]


def root() -> Path | None:
    """None if there is no folder that can be written."""
    try:
        chosen = os.environ.get("NUMBA_CACHE_DIR")
        folder = Path(chosen).absolute() if chosen else user_cache_path("sapper", False) / "kernels"
        if not folder.is_absolute():  # With no home, it begins with a literal "~".
            return None
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError):
        return None
    return folder


@cache
def folder_for(module_name: str) -> Path | None:
    folder = root()
    return folder and folder / fingerprint(module_name)


def fingerprint(module_name: str) -> str:
    """A digest of all that a module's machine code is made from.

    Numba notices a change in a kernel's own file, but not in what the file imports.
    """
    digest, modules = hashlib.sha256(), [module_name]
    for name in modules:
        digest.update(cached_source(name).encode())
        for value in vars(sys.modules[name]).values():
            digest.update(_constant(value))
            origin = _origin(value)
            if origin.split(".")[0] == module_name.split(".")[0] and origin not in modules:
                modules.append(origin)
    return digest.hexdigest()[:16]


def _constant(value: object) -> bytes:
    """The numbers that Numba would freeze into the code."""
    if isinstance(value, tuple):
        return b",".join(map(_constant, value))
    if isinstance(value, np.ndarray):
        return repr((value.dtype, value.shape)).encode() + value.tobytes()
    return f"{value!r};".encode() if isinstance(value, int | float | np.number) else b""


def _origin(value: object) -> str:
    """The module behind a kernel, a named tuple or a module. Otherwise an empty name."""
    if isinstance(value, ModuleType):
        return value.__name__
    is_kernel = type(value).__module__ == __package__
    is_record = isinstance(value, type) and issubclass(value, tuple)
    return value.__module__ if is_kernel or is_record else ""
