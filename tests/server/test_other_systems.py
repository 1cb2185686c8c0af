"""What differs on Windows and macOS, with stand-ins for those systems."""

import asyncio
import ctypes
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import ifaddr
import pytest
import uvicorn
from packaging.requirements import Requirement
from starlette.testclient import TestClient

from sapper.rooms import awake_clock
from sapper.rooms.presence import Presence
from sapper.server import default_route, network
from sapper.server.app import create_app
from sapper.server.context import Site
from sapper.server.gate import local_name
from sapper.server.hosting import launch, open_files, serving
from sapper.server.settings import LaunchError, Settings
from sapper.store.database import Database
from sapper.store.location import locate
from sapper.store.setup import files

WINDOWS = SimpleNamespace(platform="win32")
NEWEST_TESTED_UVICORN = 0, 58


def test_no_untested_uvicorn_can_be_installed():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    [allowed] = (it for it in map(Requirement, project["dependencies"]) if it.name == "uvicorn")
    major, minor = NEWEST_TESTED_UVICORN
    later = [f"{major}.{minor + step}" for step in range(1, 50)] + [f"{major + 1}.0"]
    assert list(allowed.specifier.filter(later)) == []
    assert uvicorn.__version__ in allowed.specifier


def test_windows_gets_the_selector_loop_and_no_more_sockets_than_it_takes(monkeypatch, tmp_path):
    monkeypatch.setattr(open_files, "sys", WINDOWS)
    monkeypatch.setattr("uvicorn.loops.asyncio.sys", WINDOWS)
    monkeypatch.setattr(asyncio, "ProactorEventLoop", object, raising=False)
    capacity = open_files.connection_capacity()
    assert capacity <= 512 - 2
    with closing(Database(tmp_path / "sapper.db")) as database:
        config = serving._configure(database, Site(), Settings(), capacity)
    assert config.get_loop_factory() is asyncio.SelectorEventLoop


def test_windows_refuses_several_workers_in_a_sentence(monkeypatch):
    monkeypatch.setattr(launch, "sys", WINDOWS)
    monkeypatch.setattr(launch.signal, "signal", lambda *_: None)
    monkeypatch.setattr(launch, "_serve", lambda *_: None)
    monkeypatch.setenv("PYTHONWARNINGS", "")
    with pytest.raises(LaunchError, match=r"Windows .* --workers 1"):
        launch.launch(locate("postgresql:///sapper"), Settings(workers=2), open_browser=False)


def test_an_absence_is_timed_on_windows_by_the_clock_that_stops_in_sleep(monkeypatch):
    awake = SimpleNamespace(seconds=100)

    def query(ticks):
        ticks._obj.value = awake.seconds * 10_000_000

    windll = SimpleNamespace(kernel32=SimpleNamespace(QueryUnbiasedInterruptTime=query))
    monkeypatch.setattr(ctypes, "windll", windll, raising=False)
    monkeypatch.setattr(awake_clock, "sys", WINDOWS)
    presence = Presence()
    presence.arrive("ann")
    presence.depart("ann")
    awake.seconds += 7
    assert presence.gone_since_ms(0, "ann", 3_600_000) == 3_600_000 - 7000


@pytest.mark.parametrize(
    ("file", "uri"),
    [
        (PureWindowsPath(r"\\nas\club\a b.db"), "file:////nas/club/a%20b.db"),
        (PureWindowsPath(r"C:\Users\Zoë\#1.db"), "file:///C:/Users/Zo%C3%AB/%231.db"),
        (PurePosixPath("/srv/50%?.db"), "file:///srv/50%25%3F.db"),
    ],
)
def test_sqlite_is_given_an_address_with_no_authority(file, uri):
    assert files.uri_of(file) == uri


def test_sqlite_opens_the_address_of_a_share(tmp_path):
    # Linux reads //tmp/… as /tmp/…, so this folder can pass for a share on the host "tmp".
    share = PureWindowsPath(f"/{tmp_path}/a b.db")
    with closing(sqlite3.connect(files.uri_of(share), uri=True)) as connection:
        connection.execute("CREATE TABLE t (x)")
    assert (tmp_path / "a b.db").exists()


@pytest.mark.parametrize(
    ("default", "order"), [(3, [2, 1, 0]), (2, [1, 2, 0]), (1, [0, 1, 2]), (None, [1, 2, 0])]
)
def test_the_default_routes_address_comes_first(monkeypatch, default, order):
    hosts = ["10.0.0.7", "192.168.56.1", "192.168.8.20"]
    adapters = [
        ifaddr.Adapter(f"eth{n}", "", [ifaddr.IP(host, 24, "")], index=n)
        for n, host in enumerate(hosts, 1)
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(default_route, "adapter_index", lambda: default)
    expected = [f"http://{hosts[n]}:80/" for n in order]
    assert network.shared_addresses(Site("0.0.0.0", 80)) == expected


def test_the_default_route_is_read_from_each_systems_table():
    table = """Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
        tun0   00000000 0100080A 0003 0 0 0    00000080 0 0 0
        eth0   00000000 0100000A 0003 0 0 1000 00000000 0 0 0
        wlan0  00000000 0108A8C0 0003 0 0 600  00000000 0 0 0
        vbox0  0038A8C0 00000000 0001 0 0 0    00FFFFFF 0 0 0"""
    assert default_route.name_in_linux_table(table) == "wlan0"
    assert default_route.name_in_linux_table(table.splitlines()[0]) is None
    answer = "   route to: default\n    gateway: 192.168.8.1\n  interface: en0\n      flags: <UP>\n"
    assert default_route.name_in_bsd_answer(answer) == "en0"
    assert default_route.name_in_bsd_answer("") is None


@pytest.mark.parametrize(
    ("site", "asked", "client", "offered"),
    [
        (Site("0.0.0.0"), "192.168.8.20", "192.168.8.5", True),
        (Site("::"), "192.168.8.20", "::ffff:192.168.8.5", True),
        (Site("0.0.0.0"), "192.168.8.20", "100.1.1.1", False),
        (Site("0.0.0.0"), "127.0.0.1", "127.0.0.1", False),
        (Site("127.0.0.1"), "192.168.8.20", "127.0.0.1", False),
        (Site("0.0.0.0", public_url="https://a.example/"), "192.168.8.20", "192.168.8.5", False),
    ],
)
def test_the_local_name_is_offered_only_on_a_local_network(tmp_path, site, asked, client, offered):
    with closing(Database(tmp_path / "sapper.db")) as database:
        # This client calls the application directly, with no socket.
        http = TestClient(create_app(database, site), client=(client, 1))
        name = http.head("/healthz", headers={"Host": asked}).headers.get(local_name.HEADER)
        assert name == (local_name.local_name() if offered else None)
        assert http.head("/healthz", headers={"Host": local_name.local_name()}).is_success
