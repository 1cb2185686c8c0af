"""`sapper serve` as a club runs it: several processes, a proxy, logs and metrics."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from types import SimpleNamespace

import httpx
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import text
from websockets.exceptions import ConnectionClosed

from sapper.accounts import guests
from tests.support.client import Client
from tests.support.command import refusal
from tests.support.postgres import PASSWORD
from tests.support.server import SAPPER, address, connected, eventually

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals")

PUBLIC = "https://mines.example.org"
FORWARDED = {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "https"}
WATCHED = ("--log-format", "json", "--metrics", "0")


@contextmanager
def hosted(folder, database, *arguments, **variables):
    log = folder / "log"
    command = [*SAPPER, "serve", "--no-open", "--port", "0", "--database", address(database)]
    env = os.environ | {"SAPPER_WARM_UP": "0", "TMPDIR": str(folder), **variables}
    with (
        log.open("w") as errors,
        psutil.Popen(
            [*command, *arguments], stdout=subprocess.PIPE, stderr=errors, text=True, env=env
        ) as process,
    ):
        try:
            url = re.fullmatch(r"Sapper is running at (\S+)/\n", process.stdout.readline())[1]
            yield SimpleNamespace(
                url=url,
                process=process,
                log=log,
                metrics=process.stdout.readline().split()[-1] if "--metrics" in arguments else None,
            )
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def logged(host, event):
    lines = map(json.loads, host.log.read_text().split("\n")[:-1])
    return [line for line in lines if line["event"] == event]


def measure(host, name, **labels):
    families = text_string_to_metric_families(httpx.get(host.metrics, trust_env=False).text)
    samples = [sample for family in families for sample in family.samples if sample.name == name]
    return sum(it.value for it in samples if labels.items() <= it.labels.items())


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def stop_in_mid_move(host, database):
    client = Client(host)
    room = client.create("minesweeper", size="expert")
    # A no-guess deal keeps a worker process busy.
    with client.join(client.create("minesweeper", no_guess=True)) as dealing:
        dealing.play({"kind": "open", "square": [4, 4]})
    with client.join(room) as line:
        sent = [line.send({"kind": "mark", "square": [0, col], "mark": "F"}) for col in range(20)]
        line.answer(sent[0])
        family = host.process.children(recursive=True)
        host.process.terminate()
        with pytest.raises(ConnectionClosed) as closed:
            line.answer("never")
    assert closed.value.rcvd.code == 1012
    assert host.process.wait(30) == 0
    eventually(lambda: all(map(gone, family)))
    with connected(database) as connection:
        stored = connection.scalar(text("SELECT max(seq) FROM log WHERE room = :it"), {"it": room})
    assert stored == len(sent)


def test_a_laptop_stays_quiet_and_stops_cleanly(tmp_path):
    with hosted(tmp_path, tmp_path / "sapper.db") as host:
        http = Client(host).http
        assert http.get("/metrics").status_code == 404
        assert "Secure" not in http.get("/flags", headers=FORWARDED).headers["set-cookie"]
        stop_in_mid_move(host, tmp_path / "sapper.db")
    assert host.log.read_text() == "Press Ctrl+C to stop. Your games are saved.\n"


def test_processes_are_counted_together_and_replaced_and_stop_cleanly(tmp_path, postgres):
    database = postgres.new_database()
    with hosted(tmp_path, database, "--workers", "2", *WATCHED) as host:
        eventually(lambda: len(logged(host, "started")) == 2)
        client = Client(host)

        def both_have_answered():
            client.http.get("/healthz").raise_for_status()
            return len({line["pid"] for line in logged(host, "request")}) == 2

        eventually(both_have_answered)
        eventually(lambda: measure(host, "sapper_requests_total") == len(logged(host, "request")))
        with ExitStack() as stack:
            for _ in range(6):
                line = stack.enter_context(client.join(client.create("minesweeper")))
                line.play({"kind": "mark", "square": [0, 0], "mark": "F"})
            assert line.play({"kind": "dance"})["type"] == "refused"
            assert measure(host, "sapper_sockets") == 6
            assert measure(host, "sapper_refusals_total", cause="MalformedError") == 1
            eventually(lambda: measure(host, "sapper_rooms") >= 6)
        eventually(lambda: measure(host, "sapper_sockets") == 0)

        os.kill(logged(host, "started")[0]["pid"], signal.SIGKILL)
        eventually(lambda: len(logged(host, "started")) == 3)
        assert measure(host, "sapper_processes") == 2
        assert measure(host, "sapper_move_seconds_count") == 6
        stop_in_mid_move(host, database)
    levels = [json.loads(line)["level"] for line in host.log.read_text().splitlines()]
    assert [level for level in levels if level != "info"] == ["warning"]
    assert not list(tmp_path.glob("sapper-metrics-*"))


def test_processes_outlast_the_database_but_not_their_parent(tmp_path, postgres):
    with hosted(tmp_path, postgres.new_database(), "--workers", "2", *WATCHED) as host:
        eventually(lambda: len(logged(host, "started")) == 2)
        http = Client(host).http
        http.get("/healthz").raise_for_status()
        postgres.stop()
        try:
            answer = http.get("/healthz", headers={"Cookie": f"sapper={guests.new_token()}"})
            assert answer.status_code == 503
            assert answer.json()["error"] == "The database does not answer."
            os.kill(logged(host, "started")[0]["pid"], signal.SIGKILL)
            eventually(lambda: "ended with status 1" in host.log.read_text())
        finally:
            postgres.start()
        eventually(lambda: len(logged(host, "started")) == 3)
        eventually(lambda: http.get("/healthz").status_code == 200)
        family = host.process.children(recursive=True)
        host.process.kill()
        eventually(lambda: all(map(gone, family)))
    assert PASSWORD not in host.log.read_text()


def test_behind_a_proxy_links_are_public_and_the_log_keeps_no_secret(tmp_path, postgres):
    database = postgres.new_database()
    variables = {"SAPPER_PUBLIC_URL": PUBLIC, "SAPPER_TRUST_PROXY": "127.0.0.1"}
    with hosted(tmp_path, database, *WATCHED[:2], **variables) as host:
        ann, bo = Client(host), Client(host)
        page = httpx.get(f"{host.url}/flags", headers=FORWARDED, trust_env=False)
        assert page.headers["set-cookie"].endswith("; Secure")
        assert "wss://mines.example.org" in page.headers["content-security-policy"]
        assert f"<code>{PUBLIC}/</code>" in ann.http.get("/").text
        for origin, status in ((PUBLIC, 200), ("http://mines.example.org", 403)):
            headers = {"Host": "mines.example.org", "Origin": origin}
            assert ann.http.get("/healthz", headers=headers).status_code == status
        assert ann.http.get("/healthz", headers={"Origin": PUBLIC}).status_code == 200
        assert ann.http.get("/healthz", headers={"Host": "example.org"}).status_code == 403

        room = ann.create("flags", [{}, {"friend": True}])
        guest_cookie = ann.http.cookies["sapper"]
        invitation = ann.http.get(f"/api/games/{room}/invitation").json()
        assert (invitation["link"], invitation["reach"]) == (f"{PUBLIC}/flags/{room}", "network")
        bo.http.get("/join", params={"code": invitation["code"]}, follow_redirects=True)
        bo.http.post(f"/api/games/{room}/accept", json={}).raise_for_status()
        with ann.join(room) as line:
            line.play({"kind": "open", "square": [0, 0]})
        ann.http.post("/api/account/name", json={"name": "Ann"}).raise_for_status()
        account = {"password": "correct horse battery"}
        ann.http.post("/api/account/password", json=account).raise_for_status()
        ann.http.request("PROPFIND", f"/no/such/page/{room}")
        host.process.terminate()
        host.process.wait(30)
    with connected(database) as connection:
        events = " ".join(connection.scalars(text("SELECT CAST(events AS text) FROM log")))
    [secret, *_] = re.findall("[0-9a-f]{64}", events)
    cookies = [guest_cookie, ann.http.cookies["sapper"], bo.http.cookies["sapper"]]
    code, log = invitation["code"], host.log.read_text()
    for hidden in (room, code, code.replace("-", ""), secret, PASSWORD, "horse", "[[", *cookies):
        assert hidden not in log
    requests = {(it["method"], it["route"], it["client"]) for it in logged(host, "request")}
    assert requests >= {
        ("GET", "/{game}", "203.0.113.9"),
        ("POST", "/api/games/{room_id}/accept", "127.0.0.1"),
        ("other", "other", "127.0.0.1"),
    }
    assert len(logged(host, "socket")) == 1


def test_a_bad_database_is_one_sentence_however_many_workers(postgres):
    database = postgres.new_database().replace(PASSWORD, "hunter2")
    sentence = refusal("serve", "--port", 0, "--workers", 3, "--database", database)
    assert "password" in sentence
    assert "hunter2" not in sentence
