"""Compiles the games' kernels in the background, while the workers run them as plain Python."""

import asyncio
import logging
import multiprocessing
import os
import sys

from sapper.catalog import load_kernels
from sapper.workers.pool import Workers, exit_with_server

SWITCH = "SAPPER_WARM_UP"
DELAY_SECONDS = 2
"""Lets the first page load before the compiling starts."""
COMPILER_NICENESS = 10

_logger = logging.getLogger(__name__)


async def warm_up(workers: Workers) -> None:
    if os.environ.get(SWITCH) == "0":
        return
    await asyncio.sleep(DELAY_SECONDS)
    # A process cannot take its priority back, so the compiling is left to one that then ends.
    compiler = multiprocessing.get_context("spawn").Process(
        target=_compile_at_low_priority, daemon=True
    )
    compiler.start()
    try:
        await asyncio.to_thread(compiler.join)
    finally:
        compiler.kill()
    try:
        await workers.run(_fill_or_load_cache)
    except Exception:
        _logger.exception("The kernels could not be loaded")


def _compile_at_low_priority() -> None:
    exit_with_server()
    if sys.platform != "win32":
        os.nice(COMPILER_NICENESS)
    _fill_or_load_cache()


def _fill_or_load_cache() -> None:
    from sapper.core.jit import can_cache_code

    if can_cache_code():
        load_kernels()
