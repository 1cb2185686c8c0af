import subprocess
import sys

import pytest


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_the_games_do_not_import_the_extra():
    done = python(
        "import sys, sapper.minesweeper, sapper.minefield, sapper.flags\n"
        "print({'gymnasium', 'pettingzoo'} & set(sys.modules))"
    )
    assert done.stdout.strip() == "set()", done.stderr


@pytest.mark.parametrize("missing", ["gymnasium", "pettingzoo"])
def test_a_missing_extra_says_what_to_install(missing):
    done = python(f"import sys; sys.modules[{missing!r}] = None; import sapper.envs")
    assert f"needs {missing}. Install Sapper with its extra rl" in done.stderr
