import asyncio
from contextlib import closing
from unittest.mock import Mock

import httpx
import pytest

from sapper.server import network
from sapper.server.app import create_app
from sapper.server.context import Site
from sapper.server.monitoring.health import Health
from sapper.store.database import Database
from tests.support.server import connected


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"game": "chess"}, "one of: minesweeper"),
        ({"game": "minesweeper", "options": {"size": "5x5/25"}}, "0 to 24 mines"),
        ({"game": "minesweeper", "options": {"secret": "00"}}, "no such field"),
        ({"game": "minesweeper", "seats": [{}, {}]}, "number of seats"),
        ({"game": "minefield", "options": {"goal": 3}}, "2 or 4"),
        ({"game": "minefield", "seats": [{}, {"computer": "god"}]}, "level must be"),
        ({"game": "minefield", "seats": [{"computer": "easy"}] * 2}, "a person's"),
        ({"game": "minefield", "seats": [{"name": "x" * 25}, {}]}, "24 characters"),
        ({"game": "minefield", "seats": [{"name": "a\u202eb"}, {}]}, "control characters"),
    ],
)
def test_a_bad_request_names_its_cause(client, body, cause):
    answer = client.http.post("/api/games", json=body)
    assert answer.status_code == 400
    assert cause in answer.json()["error"]


def test_an_oversized_body_is_refused(client):
    assert client.http.post("/api/games", content=" " * 70_000).status_code == 413


def test_names_in_any_script_are_kept(client):
    names = ["'); DROP TABLE log;--", "Zoë क्\u200dष 李"]
    with client.join(client.create("minefield", [{"name": name} for name in names])) as line:
        assert [seat["name"] for seat in line.snapshot["seats"]] == names


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Host": "rebound.example", "Origin": "http://rebound.example"}, 403),
        ({"Host": "localhost.rebound.example"}, 403),
        ({"Host": "localhost; script-src *"}, 403),
        ({"Host": "localhost:7277", "Origin": "http://localhost:7277"}, 201),
        ({"Host": "192.168.1.20:7277", "Origin": "http://192.168.1.20:7277"}, 201),
        ({"Host": "[::1]:7277"}, 201),
    ],
)
def test_only_its_own_pages_can_drive_the_server(client, headers, status):
    answer = client.http.post("/api/games", json={"game": "minesweeper"}, headers=headers)
    assert answer.status_code == status


@pytest.mark.parametrize("path", ["/", "/minesweeper", "/minefield/rules", "/static/art/logo.svg"])
def test_every_answer_has_a_strict_policy(client, path):
    policy = client.http.get(path).raise_for_status().headers["content-security-policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy


@pytest.mark.parametrize("path", ["/static/css/base.css", "/static/pages/shell.js"])
def test_a_style_sheet_or_script_opened_alone_may_load_nothing(client, path):
    policy = client.http.get(path).raise_for_status().headers["content-security-policy"]
    assert policy == "default-src 'none'; frame-ancestors 'none'"


def test_a_browser_keeps_no_copy_of_a_history_and_asks_again_for_the_rest(client):
    wanted = dict.fromkeys(("/profile", "/api/history.csv", "/rankings"), "no-store")
    wanted["/static/css/base.css"] = "no-cache"
    assert {path: client.http.get(path).headers["cache-control"] for path in wanted} == wanted


@pytest.mark.parametrize("path", ["/chess", "/minefield/aaaaaaaaaaaa", "/minefield/%00", "/a/b/c"])
def test_a_wrong_address_leads_back_to_the_lobby(client, path):
    answer = client.http.get(path)
    assert (answer.status_code, "Go to the lobby" in answer.text) == (404, True)


def test_the_seat_cookie_is_out_of_a_script_s_reach(client):
    assert "HttpOnly" in client.http.get("/minefield").headers["set-cookie"]


def test_a_crowd_of_health_checks_costs_one_query(tmp_path):
    async def crowd(health):
        return await asyncio.gather(*(health.problem() for _ in range(200)))

    with closing(Database(tmp_path / "sapper.db")) as database:
        health, database.read = Health(database), Mock(wraps=database.read)
        assert not any(asyncio.run(crowd(health)))
        assert database.read.call_count == 1
        with connected(tmp_path / "sapper.db") as connection:
            connection.exec_driver_sql("ALTER TABLE rooms RENAME TO lost")
        assert all(asyncio.run(crowd(health)))


def test_other_devices_get_no_loopback_address():
    assert network.shared_addresses(Site("127.0.0.1", 80)) == []
    assert network.shared_addresses(Site("192.168.1.20", 80)) == ["http://192.168.1.20:80/"]
    assert not any("127.0." in url for url in network.shared_addresses(Site("0.0.0.0", 80)))


def test_a_link_prefers_the_address_in_use_unless_that_is_loopback():
    site, named = Site("192.168.1.5", 80), "http://den.local/"
    assert network.addresses_for_a_friend(site, named) == [named, "http://192.168.1.5:80/"]
    assert network.addresses_for_a_friend(site, "http://localhost/") == ["http://192.168.1.5:80/"]
    assert network.addresses_for_a_friend(Site(), named) == []


def test_a_server_open_to_the_network_shows_its_address_as_a_qr_code(tmp_path):
    with closing(Database(tmp_path / "sapper.db")) as database:
        app = create_app(database, Site("192.168.1.20", 7277))
        in_process = httpx.AsyncClient(transport=httpx.ASGITransport(app))
        lobby = asyncio.run(in_process.get("http://localhost/")).text
    assert 'alt="A QR code for http://192.168.1.20:7277/"' in lobby
    assert 'src="data:image/svg+xml' in lobby
