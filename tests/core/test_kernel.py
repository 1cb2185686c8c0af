"""The mechanism, on kernels so small that they compile in a moment."""

import importlib
import os
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from sapper.core import jit
from sapper.core.jit import folders
from sapper.workers import pool

numba = pytest.importorskip("numba")
pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="The compiler is switched off.")

SIZES = "SIDE = 5\nEDGE = 1\n"
KERNELS = """
import numpy as np

from sapper.core.jit import kernel
from tiny import sizes
from tiny.sizes import SIDE

@kernel
def side():
    return SIDE + sizes.EDGE

@kernel
def area():
    return side() * side()

@kernel
def divide(one, other):
    return one / other

@kernel
def seed(number):
    np.random.seed(number)

@kernel
def add_draws(total, draws):
    for _ in range(draws):
        for _ in range(1):
            total[0] += np.random.random()
"""


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    """`start()` gives the kernels as a new process would find them. `compiles` has the names."""
    (source := tmp_path / "tiny").mkdir()
    for name, text in {"__init__": "", "sizes": SIZES, "kernels": KERNELS}.items():
        (source / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    compiles = []

    class Listener(numba.core.event.Listener):
        def on_start(self, event):
            if (function := event.data["dispatcher"].py_func).__module__ == "tiny.kernels":
                compiles.append(function.__name__)

        def on_end(self, event):
            pass

    def forget():
        folders.folder_for.cache_clear()
        compiles.clear()
        for name in ("tiny", "tiny.sizes", "tiny.kernels"):
            sys.modules.pop(name, None)

    def start():
        forget()
        jit.renew_budget()
        return importlib.import_module("tiny.kernels")

    with numba.core.event.install_listener("numba:compile", Listener()):
        yield SimpleNamespace(
            start=start, compiles=compiles, source=source, cache=tmp_path / "cache"
        )
    forget()


def test_small_work_is_plain_until_another_process_has_compiled_it(tiny):
    worker = tiny.start()
    assert (worker.area(), tiny.compiles, worker.area.compiled.signatures) == (36, [], [])
    with jit.compiling():
        assert (tiny.start().area(), tiny.compiles) == (36, ["area", "side"])
    tiny.compiles.clear()
    assert (worker.area(), tiny.compiles, worker.area.compiled.signatures) == (36, [], [()])


def test_many_small_calls_end_in_compiling_and_the_wait_is_announced_once(
    tiny, monkeypatch, capsys
):
    monkeypatch.setattr(jit, "PLAIN_SECONDS", 0.02)
    kernels = tiny.start()
    with jit.announcing():
        assert {kernels.side() for _ in range(100_000)} == {6}
        assert kernels.area() == 36
    assert (tiny.compiles, capsys.readouterr().err) == (["side", "area"], jit.NOTICE + "\n")


def test_each_job_of_a_worker_has_a_budget_of_its_own(tiny, monkeypatch):
    kernels = tiny.start()
    monkeypatch.setattr(jit._process, "spent", jit.PLAIN_SECONDS)
    assert (pool._run_job(kernels.area), tiny.compiles) == (36, [])


def test_one_long_call_is_undone_and_compiled_and_draws_carry_on_across_forms(tiny, monkeypatch):
    monkeypatch.setattr(jit, "PLAIN_SECONDS", 0.05)
    kernels, total, many = tiny.start(), np.zeros(1), 3_000_000
    callers = np.random.get_state()[1].tolist(), np.random.get_state()[2]
    kernels.seed(7)
    kernels.add_draws(total, 3)
    assert tiny.compiles == []
    kernels.add_draws(total, many)
    assert tiny.compiles == ["add_draws"]
    assert total[0] == np.random.RandomState(7).random(3 + many).cumsum()[-1]
    assert (np.random.get_state()[1].tolist(), np.random.get_state()[2]) == callers


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_both_forms_return_pythons_numbers_and_divide_by_zero_alike(tiny):
    kernels = tiny.start()
    assert (repr(kernels.divide(np.float64(1), 0.0)), tiny.compiles) == ("inf", [])
    assert (repr(kernels.divide(1.0, 0.0)), tiny.compiles) == ("inf", ["divide"])


@pytest.mark.parametrize("share_left", [0, 0.5])
@pytest.mark.parametrize("pattern", ["*.nbc", "*.nbi"])
def test_a_damaged_cache_is_a_miss_and_is_mended(tiny, pattern, share_left):
    with jit.compiling():
        tiny.start().side()
    [file] = tiny.cache.rglob(pattern)
    os.truncate(file, int(file.stat().st_size * share_left))
    assert (tiny.start().side(), tiny.compiles) == (6, [])
    with jit.compiling():
        assert (tiny.start().side(), tiny.compiles) == (6, ["side"])
        assert (tiny.start().side(), tiny.compiles) == (6, [])


@pytest.mark.parametrize("fault", ["under a file", "no home", "blocked early", "blocked late"])
def test_a_cache_that_cannot_be_written_is_only_slower(tiny, monkeypatch, tmp_path, fault):
    monkeypatch.chdir(tmp_path)
    kernels = tiny.start()
    if fault == "under a file":
        monkeypatch.setenv("NUMBA_CACHE_DIR", str(tiny.source / "sizes.py" / "cache"))
    elif fault == "no home":
        monkeypatch.delenv("NUMBA_CACHE_DIR")
        monkeypatch.setattr(folders, "user_cache_path", lambda *_: type(tmp_path)("~/.cache"))
    else:
        folder = folders.folder_for("tiny.kernels")
        if fault == "blocked late":
            kernels.side()
            folder.rename(tmp_path / "gone")
        folder.touch()
    assert kernels.side() == 6
    with jit.compiling():
        assert (kernels.side(), tiny.compiles) == (6, ["side"])
    assert not [*tmp_path.rglob("*.nb?"), *tmp_path.glob("~")]
    assert jit.can_cache_code() == fault.startswith("blocked")


@pytest.mark.parametrize("sizes", ["SIDE = 15\nEDGE = 1\n", "SIDE = 5\nEDGE = 11\n"])
def test_a_constant_that_changes_in_another_module_is_noticed(tiny, sizes):
    with jit.compiling():
        assert tiny.start().side() == 6
        (tiny.source / "sizes.py").write_text(sizes)
        assert tiny.start().side() == 16


def test_processes_that_start_together_compile_each_kernel_once(tiny):
    script = (
        "from sapper.core import jit; from tiny.kernels import area, side\n"
        "area.compiled; print(flush=True); input()\n"
        "with jit.compiling(): print(area())"
    )
    options = {"cwd": tiny.source.parent, "env": os.environ | {"NUMBA_DEBUG_CACHE": "1"}}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    rivals = [subprocess.Popen([sys.executable, "-c", script], **options, **pipes) for _ in "ab"]
    for rival in rivals:
        rival.stdout.readline()
    for rival in rivals:
        print(file=rival.stdin, flush=True)
    outputs = [rival.communicate()[0] for rival in rivals]
    assert [output.split()[-1] for output in outputs] == ["36", "36"]
    assert "".join(outputs).count("data saved") == 2
