"""A limit on the size of a process's files stands for a full disk."""

import shutil
from functools import partial
from pathlib import Path

import pytest

from tests.support.client import Client
from tests.support.command import refusal
from tests.support.server import Server, address
from tests.support.stores import fill

resource = pytest.importorskip("resource")
if not hasattr(resource, "prlimit"):
    pytest.skip("Only Linux limits a running process.", allow_module_level=True)


@pytest.fixture(autouse=True)
def no_bytecode(monkeypatch):
    """Some Pythons would keep a compiled module that the limit has cut short."""
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")


def limit(size, process=0):
    resource.prlimit(process, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def test_play_is_refused_clearly_and_resumes_when_space_returns(tmp_path):
    server = Server(tmp_path / "sapper.db")
    try:
        client = Client(server)
        with client.join(room := client.create("minesweeper")) as line:
            click = {"kind": "open", "square": [0, 0]}
            limit(1, server.process.pid)
            assert "disk is full" in str(line.play(click))
            assert (
                "disk is full" in client.http.post("/api/games", json={"game": "minesweeper"}).text
            )
            for _ in range(2):
                health = client.http.get("/healthz")
                assert (health.status_code, "disk is full" in health.text) == (503, True)
            limit(resource.RLIM_INFINITY, server.process.pid)
            assert client.http.get("/healthz").status_code == 200
            assert line.play(click)["type"] == "update"
        seen = client.view(room)["rows"]
        server.restart()
        assert client.view(room)["rows"] == seen
    finally:
        server.kill()


def test_a_start_that_cannot_back_up_migrates_nothing(tmp_path):
    file = Path(shutil.copy(Path(__file__).parents[1] / "stored" / "0004.db", tmp_path))
    before = file.read_bytes()
    start = "serve", "--no-open", "--port=0", "--database", address(file)
    assert "disk is full" in refusal(*start, preexec_fn=partial(limit, 40_000))
    assert file.read_bytes() == before
    assert not [it for it in tmp_path.iterdir() if "before" in it.name or it.is_dir()]


def test_a_backup_that_does_not_fit_leaves_nothing(place, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    command = "backup", folder / "copy.db", "--database", address(fill(place, 500))
    message = refusal(*command, preexec_fn=partial(limit, 300_000))
    assert "copy.db: the disk is full" in message
    assert list(folder.iterdir()) == []
