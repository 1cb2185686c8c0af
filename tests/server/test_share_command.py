import html
import re
import shlex
import subprocess
from types import SimpleNamespace

import pytest

from sapper.server.hosting import share_command as sharing
from sapper.server.settings import Settings, read_proxies
from sapper.store.location import locate
from tests.support.client import Client
from tests.support.server import Server


@pytest.fixture
def command(monkeypatch):
    monkeypatch.setenv("SAPPER_COMMAND", "sapper")
    monkeypatch.delenv("SAPPER_DATABASE", raising=False)

    def spelled(database=None, in_use=7277, **chosen):
        settings = Settings(**chosen)
        return sharing.share_command(locate(database), settings, in_use, open_browser=True)

    return spelled


def test_the_lobbys_command_brings_the_same_games_back(tmp_path):
    server = Server(tmp_path / "Ann's $HOME & co" / "my games.db", "--log-format", "json")
    try:
        player = Client(server)
        room = player.create("minesweeper")
        shown = re.search(r'<code class="command">(.*?)</code>', player.http.get("/").text)[1]
    finally:
        server.kill()
    shown = html.unescape(shown)
    assert shown.endswith("--log-format json --no-open")
    # Through a real shell, but still closed to other devices.
    closed = shown.replace("--host 0.0.0.0", "--host 127.0.0.1")
    with subprocess.Popen(f"exec {closed}", shell=True, stdout=subprocess.PIPE) as again:
        try:
            assert server.url in again.stdout.readline().decode()
            assert player.http.get(f"/minesweeper/{room}").status_code == 200
        finally:
            again.kill()


def test_only_the_options_in_use_are_shown(command):
    assert command() == "sapper serve --host 0.0.0.0"
    assert command(in_use=50123) == "sapper serve --host 0.0.0.0 --port 50123"
    assert command(host="::1", workers=2, metrics=("::1", 9277)) == (
        "sapper serve --host :: --workers 2 --metrics ::1:9277"
    )


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("postgres://ann:hunter2@db:5433/club", "postgresql://ann:PASSWORD@db:5433/club"),
        ("postgresql://db/club?password=hunter2", "postgresql://db/club?password=PASSWORD"),
        (
            "postgresql://db/club?sslmode=require&sslpassword=hunter2",
            "postgresql://db/club?sslmode=require&sslpassword=PASSWORD",
        ),
        ("postgresql://ann@db/club", "postgresql://ann@db/club"),
    ],
)
def test_no_password_is_shown(command, given, shown):
    assert shlex.split(command(given))[-2:] == ["--database", shown]


@pytest.mark.parametrize(
    "reach",
    [{"host": "0.0.0.0"}, {"public_url": "https://a.example/"}, {"proxies": read_proxies("::1")}],
)
def test_players_from_elsewhere_are_not_told_where_the_database_is(command, reach):
    assert "--database DATABASE" in command("postgresql://ann@db/club", **reach)


def test_windows_gets_double_quotes(monkeypatch):
    monkeypatch.setattr(sharing, "sys", SimpleNamespace(platform="win32"))
    assert sharing.quote(r"sqlite:///C:\games\a.db") == r"sqlite:///C:\games\a.db"
    assert sharing.quote(r"sqlite:///C:\Ann & Bo\a.db") == r'"sqlite:///C:\Ann & Bo\a.db"'
