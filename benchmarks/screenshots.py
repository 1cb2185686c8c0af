"""Screenshots against their labels: python -m benchmarks.screenshots [FOLDER] [--quick]"""

import argparse
import io
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from PIL import Image

from benchmarks.report import report
from sapper import minesweeper

SHARED = Path(__file__).resolve().parents[2] / "shared" / "screenshots"
PEER = """
import json, sys, ms_toollib, numpy
from PIL import Image
picture = Image.open(sys.argv[1]).convert("RGB")
pixels = numpy.asarray(picture).reshape(-1, 3) @ [65536, 256, 1] + (255 << 24)
print(json.dumps(ms_toollib.obr_board(pixels.tolist(), picture.height, picture.width)))
"""
Labels = dict[Path, list[str]]


def encode(picture: Image.Image, kind: str = "PNG") -> bytes:
    out = io.BytesIO()
    picture.save(out, kind, quality=70, compress_level=1)
    return out.getvalue()


def altered(path: Path, scale: float, kind: str) -> bytes:
    if not kind:
        return path.read_bytes()
    picture = Image.open(path).convert("RGB")
    size = round(picture.width * scale), round(picture.height * scale)
    return encode(picture.resize(size, Image.Resampling.BICUBIC), kind)


def score(work: str, labels: Labels, classic: set[Path], scale: float, kind: str) -> None:
    right = set()
    silent = doubted = squares = 0
    for path, rows in labels.items():
        try:
            read = minesweeper.read_position(altered(path, scale, kind))
        except ValueError as error:
            print(f"  {path.name}: refused: {error}")
            continue
        doubted += len(read.doubtful)
        squares += len(read.rows) * len(read.rows[0])
        if list(read.rows) == rows:
            right.add(path)
        elif (len(read.rows), len(read.rows[0])) != (len(rows), len(rows[0])):
            silent += 1
            print(f"  {path.name}: wrong size, {len(read.rows[0])} by {len(read.rows)}")
        else:
            wrong = {
                (r, c)
                for r, row in enumerate(rows)
                for c, square in enumerate(row)
                if read.rows[r][c] != square
            }
            marked = wrong.intersection(read.doubtful)
            silent += not marked
            print(f"  {path.name}: {len(wrong)} squares wrong, {len(marked)} of them doubted")
    for name, count, total, target, least in (
        ("exactly right", len(right), len(labels), 0.8, True),
        ("classic exactly right", len(right & classic), len(classic), 0.95, True),
        ("wrong with no wrong square doubted", silent, len(labels), 0.03, False),
        ("squares doubted", doubted, squares, 0.05, False),
    ):
        if total:
            share = count / total
            met = share >= target if least else share <= target
            report(f"{work}, {name}", f"{count} of {total} ({share:.1%})", f"{target:.0%}", met)


def toollib(labels: Labels) -> None:
    """Each picture gets a process in a temporary folder, since ms-toollib can abort."""
    right = failed = 0
    with tempfile.TemporaryDirectory() as folder:
        for path, rows in labels.items():
            command = [sys.executable, "-c", PEER, os.fspath(path)]
            done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
            if done.returncode:
                failed += 1
                continue
            signs = {n: str(n) for n in range(9)} | {10: "H", 11: "F"}
            board = json.loads(done.stdout.splitlines()[-1])
            right += ["".join(signs.get(n, "*") for n in row) for row in board] == rows
    report("ms-toollib, exactly right", f"{right} of {len(labels)}; it failed to run on {failed}")


def time_4k(path: Path) -> None:
    desktop = Image.linear_gradient("L").resize((3840, 2160)).convert("RGB")
    window = Image.open(path).convert("RGB")
    scale = min(2400 / window.width, 1600 / window.height)
    desktop.paste(
        window.resize((int(window.width * scale), int(window.height * scale))), (700, 300)
    )
    data, times = encode(desktop), []
    for _ in range(5):
        start = time.process_time()
        minesweeper.read_position(data)
        times.append(time.process_time() - start)
    report("A 4K screenshot, processor time", f"{median(times):.2f} s", "1 s", median(times) < 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=SHARED)
    parser.add_argument("--quick", action="store_true", help="only the pictures as they are")
    options = parser.parse_args()
    folder = options.folder.resolve()
    lines = (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines()
    cases = {folder / "files" / case["file"]: case for case in map(json.loads, lines)}
    labels = {path: case["rows"] for path, case in cases.items()}
    classic = {path for path, case in cases.items() if case["family"] == "classic"}
    score("As they are", labels, classic, 1, "")
    if not options.quick:
        score("Scaled to 80%", labels, classic, 0.8, "PNG")
        score("Scaled to 137%", labels, classic, 1.37, "PNG")
        score("JPEG at quality 70", labels, classic, 1, "JPEG")
        toollib(labels)
        time_4k(next(iter(labels)))


if __name__ == "__main__":
    main()
