"""The games' kernels give the same answers, to the last bit, in both their forms."""

import random
import subprocess
import sys
from itertools import islice

import pytest

from sapper import flags, minesweeper
from sapper.core import jit
from sapper.flags.bot import choices, network
from sapper.flags.bot.player import STRATEGIES, choose_with
from sapper.minefield import arena as minefield_arena
from sapper.minefield.bot.search import rank_choices
from sapper.minesweeper.sizes import Size
from sapper.minesweeper.study import demonstrate
from sapper.solver import noguess
from sapper.solver.errors import NoLayoutError

numba = pytest.importorskip("numba")
pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="The compiler is switched off.")


def deals():
    return [minesweeper.generate(30, 16, 99, no_guess=True, seed=seed) for seed in range(10)]


def minesweeper_games():
    return [demonstrate(Size(9, 9, 16), seed) for seed in range(12)]


def flags_game():
    chance, seen = random.Random(1), []

    def player(rows, mines, *bombs):
        if len(seen) % 12 == 0:
            root, _ = choices.analyse(rows, mines, bombs, network.load(), chance)
            if len(seen) % 24:
                score = root.score._replace(searcher=1)
                root = root._replace(weights=network.load(network.MATCH), score=score)
            seen.append(choices.by_search(root, 2, 10))
        seen.append(choose_with(STRATEGIES["hard"], chance, rows, mines, *bombs))
        return seen[-1]

    flags.Game(seed=0).play_out(player, player)
    return seen


def minefield_game():
    positions = islice(minefield_arena.play(("hard", "normal"), 4, 1), 0, 80, 8)
    return [(turn.position(), rank_choices(turn.position())) for turn in positions]


@pytest.mark.parametrize("work", [deals, minesweeper_games, flags_game, minefield_game])
def test_both_forms_agree(work, monkeypatch):
    with jit.compiling():
        compiled = repr(work())
    monkeypatch.setattr(jit, "_has_compiler", lambda: False)
    assert repr(work()) == compiled


def test_time_in_plain_python_does_not_count_against_a_deal(monkeypatch):
    """The wall clock gains a second in each pass, all of it within the plain kernel."""
    now, real = [0.0], noguess.play_and_repair

    def slow_pass(*args):
        now[0] += 1
        return real.plain(*args)

    def not_cached(*args):
        raise jit.NotCompiledError

    slow = jit.Kernel(slow_pass)
    slow.plain, slow.compiled = slow_pass, not_cached
    with jit.compiling():
        expected = minesweeper.generate(16, 16, 100, no_guess=True, seed=1)
    monkeypatch.setattr(jit, "_process", jit._ProcessState())
    monkeypatch.setattr(jit.time, "monotonic", lambda: now[0])
    monkeypatch.setattr(noguess, "play_and_repair", slow)
    assert minesweeper.generate(16, 16, 100, no_guess=True, seed=1) == expected
    assert now[0] > noguess.DEADLINE_SECONDS + 1
    monkeypatch.setattr(noguess, "play_and_repair", slow_pass)
    with pytest.raises(NoLayoutError):
        minesweeper.generate(16, 16, 100, no_guess=True, seed=1)


@pytest.mark.timeout(600)  # With an empty cache it compiles every kernel.
def test_the_warm_up_leaves_no_kernel_of_ordinary_play_to_plain_python():
    script = """
import gc
from sapper import flags, minesweeper
from sapper.core import jit
from sapper.catalog import load_kernels
from sapper.minesweeper.sizes import Size
from sapper.minesweeper.study import demonstrate
load_kernels()
kernels = [it for it in gc.get_objects() if type(it) is jit.Kernel]
loaded = lambda: {it.__name__: len(it.compiled.signatures) for it in kernels}
before = loaded()
jit.Kernel._on_cache_miss = lambda kernel, args: exit(kernel.__name__)
minesweeper.generate(30, 16, 99, no_guess=True, seed=1)
for seed in range(10):
    demonstrate(Size(16, 16, 50), seed)
flags.Game(seed=0).play_out(flags.choose_move, lambda *it: flags.choose_move(*it, level="normal"))
assert loaded() == before
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
