import pytest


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
