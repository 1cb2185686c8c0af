"""Every block of code in the manual runs, page by page, as a reader would run it."""

import doctest
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from platformdirs import user_cache_path

from tests.docs import manual
from tests.docs.manual import PAGES, ROOT
from tests.support import usage
from tests.support.replays import WIN, rawvf

NOT_RUN = {
    "python3 run.py test": "it installs Sapper, and is what runs this test",
    "useradd --system": "it needs root and systemd",
    "docker build": "it needs Docker",
    "tools.translations fr": "it rewrites the catalogues in the source",
    "sapper.nim.listing": "it is a line of source, which the browser test of Nim adds",
}
"""Blocks are known by a phrase. The options of any `sapper` command in them are still checked."""
DATABASE = ".local/share/sapper/sapper.db"
POSTGRESQL = "postgresql://sapper@localhost/sapper"


class Reader:
    """Has a folder of their own, with some games played and a replay file."""

    def __init__(self, home, request):
        self.home, self.request, self.log = home, request, []
        (home / DATABASE).parent.mkdir(parents=True)
        shutil.copy(ROOT / "tests/stored/0006.db", home / DATABASE)
        (home / "game.rawvf").write_bytes(rawvf(*WIN, Player="Ada"))
        self.postgresql = None
        self.environment = {
            "NUMBA_CACHE_DIR": str(user_cache_path("sapper", False) / "kernels"),
            **os.environ,
            "HOME": str(home),
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "SAPPER_DATABASE": f"sqlite:///{home / DATABASE}",
            "SAPPER_NO_OPEN": "1",
            "SAPPER_PORT": "0",
            "SAPPER_WARM_UP": "0",
        }

    def shell(self, line, shown):
        if POSTGRESQL in line:
            cluster = self.request.getfixturevalue("postgres")
            self.postgresql = self.postgresql or cluster.new_database()
            line = line.replace(POSTGRESQL, self.postgresql)
        if line.startswith("sapper serve"):
            return self.serve(line)
        with self.start(["bash", "-o", "pipefail", "-c", line]) as process:
            output, errors = process.communicate()
        assert process.returncode == 0, f"{line}\n{errors}"
        assert shown is None or _trimmed(output) == _trimmed(shown), f"{line}\n{output}"
        return None

    def serve(self, line):
        with self.start(shlex.split(line, comments=True)) as server:
            try:
                port = re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())
                assert port, line
                health = f"http://127.0.0.1:{port[1]}/healthz"
                httpx.get(health, trust_env=False, timeout=60).raise_for_status()
            finally:
                server.terminate()
                errors = server.communicate()[1]
        assert server.returncode == 0, errors
        self.log = [json.loads(entry) for entry in errors.splitlines() if entry.startswith("{")]

    def start(self, command):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, cwd=self.home, env=self.environment, text=True, **pipes)

    def save(self, script, page):
        """A script is named in its first line, and a command on its page runs it."""
        name = re.match(r"# (\w+\.py)\n", script)[1]
        lines = [line for block in manual.blocks(page) for line, _ in manual.commands(*block)]
        assert any(name in line for line in lines)
        (self.home / name).write_text(script, "utf-8")

    def use(self, message):
        """JSON is a new game's body, a message for the socket, or a line of the log."""
        if "logger" in message:
            assert list(message) in [list(entry) for entry in self.log]
            return
        client = self.request.getfixturevalue("client")
        if "game" in message:
            assert client.http.post("/api/games", json=message).status_code == 201
        else:
            with client.join(client.create("minesweeper")) as line:
                line.socket.send(json.dumps(message))
                assert line.answer(message["id"])["type"] == "update"


def _trimmed(text):
    return [line.rstrip() for line in text.rstrip().splitlines()]


@pytest.mark.skipif(sys.platform == "win32", reason="The examples are for a POSIX shell.")
@pytest.mark.parametrize("page", [page for page in PAGES if manual.blocks(page)])
def test_every_example_runs_and_prints_what_is_shown(page, tmp_path, request):
    reader = Reader(tmp_path, request)
    for language, text in manual.blocks(page):
        if any(phrase in text for phrase in NOT_RUN):
            _check_without_running(text)
        elif language in ("sh", "console"):
            for line, shown in manual.commands(language, text):
                reader.shell(line, shown)
        elif language == "pycon":
            session = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
            assert doctest.DocTestRunner(verbose=False).run(session).failed == 0
        elif language == "python":
            reader.save(text, page)
        else:
            assert language == "json", f"Nothing runs a block marked {language!r}."
            reader.use(json.loads(text))


def _check_without_running(text):
    for line in re.findall(r"^(?:sapper|python3 run\.py)(?! test)(.*)", text, re.MULTILINE):
        usage.parse(f"sapper {line}")
    known = {option.envvar for option in usage.COMMANDS["serve",].params}
    assert set(re.findall(r"SAPPER_\w+", text)) <= known
    assert all((ROOT / file).is_file() for file in re.findall(r"deploy/\S+", text))


def test_each_exception_names_one_block():
    texts = [text for page in PAGES for _, text in manual.blocks(page)]
    assert [sum(phrase in text for text in texts) for phrase in NOT_RUN] == [1] * len(NOT_RUN)


def test_the_python_examples_pass_strict_mypy(tmp_path):
    pytest.importorskip("mypy")
    scripts = []
    for language, text in (block for page in PAGES for block in manual.blocks(page)):
        if language in ("python", "pycon"):
            scripts.append(tmp_path / f"example{len(scripts)}.py")
            source = doctest.script_from_examples(text) if language == "pycon" else text
            scripts[-1].write_text(source, "utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", *scripts]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
