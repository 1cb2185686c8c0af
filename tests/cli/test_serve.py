import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress

import httpx
import pytest

from sapper import __version__
from sapper.server.hosting.launch import DEFAULT_PORT
from tests.support.command import refusal, sapper
from tests.support.server import SAPPER


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a shell and SIGINT")
def test_one_word_starts_sapper_on_a_free_port_and_a_second_finds_it(tmp_path):
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path), "BROWSER": "echo opening %s"}
    env = {**os.environ, **home, "SAPPER_DATABASE": ""}
    with ExitStack() as stack:
        with suppress(OSError):  # Then it is taken already, which is just as good.
            stack.enter_context(socket.create_server(("127.0.0.1", DEFAULT_PORT)))
        first = stack.enter_context(subprocess.Popen(SAPPER, env=env, stdout=subprocess.PIPE))
        stack.callback(first.kill)
        address = re.search(r"http\S+", first.stdout.readline().decode())[0]
        assert first.stdout.readline().decode() == f"opening {address}\n"
        assert f":{DEFAULT_PORT}" not in address
        assert "Minefield" in httpx.get(address, trust_env=False, timeout=30).text
        status, output, _ = sapper(env=env)
        assert (status, f"opening {address}" in output) == (0, True)
        assert "Ctrl+C" in refusal("serve", "--port", 0, env=env)
        first.send_signal(signal.SIGINT)
        assert first.wait(30) == 0
    assert len(list(tmp_path.rglob("sapper.db"))) == 1


def test_a_port_that_was_asked_for_is_not_swapped(tmp_path, server):
    database = f"sqlite:///{tmp_path}/sapper.db"
    assert "in use" in refusal("serve", "--port", server.port, "--database", database)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["serve", "--port", "many"], "--port"),
        (["serve", "--database", "mysql://ann:hunter2@db/games"], "sqlite:///"),
        (["serve", "--database", f"sqlite:///{__file__}/sapper.db"], "Cannot open"),
        (["serve", "--workers", "2"], "--workers 1"),
        (["dance"], "dance"),
    ],
    ids=["port", "url", "folder", "workers", "command"],
)
def test_bad_input_gets_one_sentence(arguments, cause):
    sentence = refusal(*arguments)
    assert cause in sentence
    assert "hunter2" not in sentence


def test_the_version_is_printed():
    assert sapper("--version") == (0, f"sapper {__version__}\n", "")
