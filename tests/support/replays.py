"""Real replays where they are at hand, and small ones made on the spot."""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[3] / "shared" / "replays"
_LISTING = FOLDER / "expected.jsonl"
EXPECTED = (
    list(map(json.loads, _LISTING.read_text("utf-8").splitlines())) if _LISTING.exists() else []
)
needs_real_files = pytest.mark.skipif(not EXPECTED, reason="../shared/replays is not here")

ROWS = ("*000", "0000", "000*")
WIN = ("lc 0 3", "lr 0 3", "lc 2 0", "lr 2 0")


def real(name):
    return (FOLDER / "files" / name).read_bytes()


def rawvf(*events, rows=ROWS, **header):
    """Each event is "KIND ROW COL", and comes half a second after the one before."""
    header = {"RawVF_Version": "Rev6", "Width": len(rows[0]), "Height": len(rows), **header}
    lines = [*(f"{key}: {value}" for key, value in header.items()), "Board:", *rows, "Events:"]
    for number, (kind, row, col) in enumerate(map(str.split, events)):
        lines.append(f"{number / 2:.2f} {kind} ({int(col) * 16 + 8} {int(row) * 16 + 8})")
    return "\n".join(lines).encode()


def sample(name):
    return (Path(__file__).parents[1] / "minesweeper/formats/replay_samples" / name).read_bytes()
