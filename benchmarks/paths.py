"""How much room pointer paths take: python -m benchmarks.paths [FOLDER]

The paths are people's, from replay files. Each is stored as an import is, and also as the page
would have recorded it. Sizes are compared with the JSON that the first release stored.
"""

import sys
from bisect import bisect_right
from itertools import groupby
from pathlib import Path

from benchmarks.replays import FOLDER
from benchmarks.report import report
from sapper.core.codec import to_text
from sapper.minesweeper.formats.replay import Replay, read_file
from sapper.store.path_codec import Sample, pack

GAP_MS, SEND_MS = 20, 15_000
"""As in pointer_recorder.js."""
SQUARE_PX = 37
"""A large square, whose pixels fall unevenly on hundredths."""
TARGET = 1 / 5


def as_recorded(path: list[Sample], hertz: int) -> list[list[Sample]]:
    """The batches that a page would send. A browser reports a moving pointer once in a frame."""
    samples: list[Sample] = []
    for frame in range(path[0][0] * hertz // 1000 + 1, path[-1][0] * hertz // 1000):
        ms = round(frame * 1000 / hertz)
        after = min(bisect_right(path, ms, key=lambda sample: sample[0]), len(path) - 1)
        (since, *start), (until, *end) = path[after - 1], path[after]
        share = (ms - since) / (until - since)
        pixels = (round((a + (b - a) * share) * SQUARE_PX) for a, b in zip(start, end, strict=True))
        x, y = (round(pixel / SQUARE_PX, 2) for pixel in pixels)
        if not samples or (ms - samples[-1][0] >= GAP_MS and (x, y) != samples[-1][1:]):
            samples.append((ms, x, y))
    return [list(batch) for _, batch in groupby(samples, lambda sample: sample[0] // SEND_MS)]


def report_size(work: str, batches: list[list[Sample]]) -> None:
    batches = [[(ms - batch[0][0], x, y) for ms, x, y in batch] for batch in batches]
    rounded = ([(ms, round(x, 3), round(y, 3)) for ms, x, y in batch] for batch in batches)
    before, now = sum(map(len, map(to_text, rounded))), sum(map(len, map(pack, batches)))
    ms = sum(batch[-1][0] for batch in batches)
    figure = f"{100 * now / ms:.1f} kB for 100 s, {now / before:.1%} of {100 * before / ms:.0f} kB"
    report(work, figure, f"{TARGET:.0%}", now / before <= TARGET)


def main(folder: Path) -> None:
    contents = (read_file(file.read_bytes()) for file in sorted(folder.glob("*")))
    paths = [it.path for it in contents if isinstance(it, Replay) and len(it.path) > 1]
    if not paths:
        sys.exit(f"There are no replays in {folder}: name a folder of them.")
    report_size(f"{len(paths)} imported paths", paths)
    for hertz in (60, 144):
        batches = [batch for path in paths for batch in as_recorded(path, hertz)]
        report_size(f"The same, recorded on a {hertz} Hz screen", batches)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else FOLDER)
