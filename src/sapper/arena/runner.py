"""Plays an arena's games in batches, in several processes."""

import hashlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import closing, contextmanager, nullcontext, redirect_stdout, suppress
from functools import partial
from multiprocessing.connection import Connection

from sapper.arena.pickling import pack, unpack
from sapper.arena.score import Score
from sapper.arena.terms import ArenaError, PlayGame
from sapper.arena.user_players import shared_generators_restored

BATCHES = 1000
"""Enough for a smooth progress bar and an even finish, and too few to cost anything."""
MAX_BYTES_SENT = 200_000_000
"""The players go with every batch, so one that holds a large model gets fewer batches."""


def run(
    play_game: PlayGame, games: int, seed: int, jobs: int | None, progress: Callable[[Score], None]
) -> bytearray:
    """A byte for each game, in order, which is 1 if the first player won."""
    jobs = min(jobs or _cores(), games, BATCHES)
    if jobs == 1:
        results = (_play(play_game, seed, batch) for batch in _batches(games, BATCHES))
    else:
        packed = pack(play_game)
        batches = _batches(games, max(jobs, min(BATCHES, MAX_BYTES_SENT // len(packed))))
        results = _run_in_processes(partial(_play_packed, packed, seed), batches, jobs)
    outcomes, wins = bytearray(), 0
    with closing(results), shared_generators_restored():
        for result in results:
            outcomes += result
            wins += sum(result)
            progress(Score(len(outcomes), wins))
    return outcomes


def game_seed(seed: int, number: int) -> int:
    """Hashed, so that runs with neighbouring seeds have no game in common."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{number}".encode()).digest()[:16])


@contextmanager
def playing(announce: bool) -> Iterator[None]:
    """Lets kernels compile, and keeps what a player prints out of the results."""
    from sapper.core.jit import announcing, compiling

    with redirect_stdout(sys.stderr), compiling(), announcing() if announce else nullcontext():
        yield


def _batches(games: int, most: int) -> list[range]:
    step = -(-games // most)
    return [range(start, min(start + step, games)) for start in range(0, games, step)]


def _play(play_game: PlayGame, seed: int, numbers: range) -> bytes:
    # Every process waits for the same kernels, so only the first batch says so.
    with playing(announce=numbers.start == 0):
        return bytes(bool(play_game(number, game_seed(seed, number))) for number in numbers)


def _play_packed(packed: bytes, seed: int, numbers: range) -> bytes:
    return _play(unpack(packed), seed, numbers)


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def _run_in_processes(
    play: Callable[[range], bytes], batches: list[range], jobs: int
) -> Generator[bytes, None, None]:
    context = multiprocessing.get_context("spawn")
    child_end, parent_end = context.Pipe(duplex=False)
    if sys.platform == "win32":
        jobs = min(jobs, 61)  # Windows can wait on no more.
    with (
        child_end,
        parent_end,
        ProcessPoolExecutor(jobs, context, _exit_with_parent, (child_end,)) as pool,
    ):
        try:
            with _ctrl_c_deferred():
                futures = [pool.submit(play, batch) for batch in batches]
            # In order, so that a faulty player is caught in the same game whatever `jobs` is.
            yield from (future.result() for future in futures)
        except BrokenExecutor:
            raise ArenaError("A process died in the middle of its games.") from None
        except BaseException:
            parent_end.close()
            raise


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Blocks SIGINT. New processes inherit that, so none prints a traceback while it loads."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _exit_with_parent(child_end: Connection) -> None:
    """Makes a worker exit, even in mid-game, once the parent closes the pipe or is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def exit_when_closed() -> None:
        with suppress(EOFError, OSError):
            child_end.recv_bytes()
        os._exit(0)

    threading.Thread(target=exit_when_closed, daemon=True).start()
