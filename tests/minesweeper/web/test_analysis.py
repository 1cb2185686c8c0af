import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image

from sapper.minesweeper.screenshot.limits import MAX_BYTES
from tests.support.client import Client
from tests.support.screenshots import drawn, encoded, played
from tests.support.server import Server, connected

BLANK = encoded(Image.new("RGB", (300, 200), "white"))


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("analysis", {"rows": [], "mines": 1}, "equal rows"),
        ("analysis", {"rows": ["HH", "H"], "mines": 1}, "equal rows"),
        ("analysis", {"rows": ["H" * 101] * 2, "mines": 1}, "1 to 100 squares"),
        ("analysis", {"rows": ["H9", "HH"], "mines": 1}, "0 to 8"),
        ("analysis", {"rows": ["HH", "HH"], "mines": 10**30}, "number of mines"),
        ("demonstration", {"level": "100x100/2000"}, "must be one of"),
        ("position", "H" * 300_000, "at most 256 KiB"),
    ],
    ids=["empty", "ragged", "wide", "nine", "mines", "level", "long"],
)
def test_bad_requests_are_refused_with_their_cause(client, path, body, cause):
    answer = client.http.post(f"/api/minesweeper/{path}", json=body)
    assert answer.status_code == (413 if path == "position" else 400)
    assert cause in answer.json()["error"]


def test_a_level_is_known_by_its_other_name_too(client):
    shown = client.http.post("/api/minesweeper/demonstration", json={"level": "advanced"}).json()
    assert shown["size"] == {"width": 16, "height": 16, "mines": 40}
    other, usual = (client.http.get(f"/rankings?level={it}") for it in ("expert", "professional"))
    assert (other.status_code, other.text) == (200, usual.text)


def test_a_picture_is_read_by_a_worker_and_not_stored(tmp_path):
    def stored():
        with connected(server.database) as connection:
            return list(connection.connection.driver_connection.iterdump())

    rows, server = played(1), Server(tmp_path / "sapper.db")
    try:
        http = Client(server).http
        before = stored()
        picture = encoded(drawn(rows, side=30, margin=40))
        read = http.post("/api/minesweeper/position", content=picture, timeout=150).json()
        assert (read["rows"], read["mines"]) == (list(rows), None)
        assert read["box"] == pytest.approx([40, 40, 520, 400], abs=3)
        assert stored() == before
        assert all(file.name.startswith("sapper.db") for file in tmp_path.iterdir())
        # Linux lists a process's libraries. The server's own never loads Pillow's decoders.
        if (libraries := Path(f"/proc/{server.process.pid}/maps")).exists():
            assert "_imaging" not in libraries.read_text()
    finally:
        server.kill()


def bomb():
    header = b"IHDR" + struct.pack(">II", 60_000, 50_000) + BLANK[24:29]
    return BLANK[:12] + header + struct.pack(">I", zlib.crc32(header)) + BLANK[33:]


@pytest.mark.parametrize(
    ("make", "status", "cause"),
    [
        (lambda: BLANK, 400, "No Minesweeper board was found"),
        (lambda: BLANK[:100], 400, "damaged or cut off"),
        (bomb, 400, "at most 36 million pixels"),
        (lambda: BLANK.ljust(MAX_BYTES + 1), 413, "at most 20 MB"),
    ],
    ids=["no board", "cut off", "bomb", "too large"],
)
def test_a_bad_picture_is_refused_with_its_cause(client, make, status, cause):
    answer = client.http.post("/api/minesweeper/position", content=make(), timeout=150)
    assert answer.status_code == status
    assert cause in answer.json()["error"]
