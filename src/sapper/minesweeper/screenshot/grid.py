"""Finds the grids of square cells in a picture, from its edges alone.

A window whose edges repeat gives a rough pitch. From there the grid grows: lines are fitted to the
cells found so far, and the cells around them are judged by whether their sides are drawn.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from sapper.minesweeper.screenshot.extent import best_rectangle, cell_evidence
from sapper.minesweeper.screenshot.periods import WINDOW, Grey, Seed, find_seeds, fit_lines

MIN_SIDE = 4
"""The fewest rows or columns that count as a grid."""

_SCALES = (1, 2, 4, 8)
_MIN_PITCH = 7
_MAX_SEEDS = 40
_MAX_GROWN_PIXELS = 16_000_000
_MAX_ROUNDS = 7
_MAX_GRIDS = 8


@dataclass(frozen=True)
class Grid:
    """Where a board's cells are, in the picture's pixels."""

    left: float
    top: float
    pitch_x: float
    pitch_y: float
    rows: int
    cols: int

    @property
    def right(self) -> float:
        return self.left + self.cols * self.pitch_x

    @property
    def bottom(self) -> float:
        return self.top + self.rows * self.pitch_y

    def part(self, top: int, bottom: int, left: int, right: int) -> "Grid":
        """These rows and columns, ends excluded. They may lie outside this grid."""
        x, y = self.left + left * self.pitch_x, self.top + top * self.pitch_y
        return Grid(x, y, self.pitch_x, self.pitch_y, bottom - top, right - left)

    def scaled(self, by: float) -> "Grid":
        x, y = self.left * by, self.top * by
        return Grid(x, y, self.pitch_x * by, self.pitch_y * by, self.rows, self.cols)


def find_grids(pixels: NDArray[np.uint8]) -> list[Grid]:
    """The grids in height × width × 3 pixels, the likeliest first."""
    image = Image.fromarray(pixels).convert("L")
    levels: dict[int, Grey] = {}
    for scale in _SCALES:
        if min(image.size) < MIN_SIDE * _MIN_PITCH:
            break
        levels[scale] = np.asarray(image)
        image = image.reduce(2)
    seeds = [seed for scale, grey in levels.items() for seed in find_seeds(grey, scale)]
    seeds.sort(reverse=True)
    found: list[tuple[float, Grid]] = []
    work = 0.0
    for _ in range(_MAX_SEEDS):
        if not seeds or work > _MAX_GROWN_PIXELS:
            break
        seed = seeds[0]
        scale = max(s for s in levels if s == 1 or seed.pitch_x / s >= 18)
        score, grid = _grow(levels[scale], seed, scale)
        work += grid.rows * grid.cols * grid.pitch_x * grid.pitch_y
        grid = grid.scaled(scale)
        seeds = [other for other in seeds[1:] if not _is_near(other, seed)]
        if score > 0:
            found.append((score, grid))
            seeds = [other for other in seeds if not _is_part(other, grid, score)]
    grids: list[Grid] = []
    for _, grid in sorted(found, key=lambda pair: -pair[0]):
        if not any(_same(grid, other) for other in grids):
            grids.append(grid)
    return grids[:_MAX_GRIDS]


def _is_near(other: Seed, seed: Seed) -> bool:
    """Whether the two have nearly the same place and pitch, so that they would grow alike."""
    reach = WINDOW * seed.scale / 2
    if abs(other.x - seed.x) > reach or abs(other.y - seed.y) > reach:
        return False
    slack = max(0.04 * seed.pitch_x, other.scale, seed.scale)
    return max(abs(other.pitch_x - seed.pitch_x), abs(other.pitch_y - seed.pitch_y)) <= slack


def _is_part(seed: Seed, grid: Grid, score: float) -> bool:
    """Whether the seed's window saw this grid, so that growing it would only find it again."""
    across, down = seed.pitch_x / grid.pitch_x, seed.pitch_y / grid.pitch_y
    if min(across, down) <= 0.5 or round(across) == 2:
        return False
    # A grid with nearly every side drawn also accounts for seeds at its rim and at rough pitches.
    is_clear = score > 0.9 * grid.rows * grid.cols
    reach, slack = (WINDOW * seed.scale / 2, 0.15) if is_clear else (0, 0.05)
    return (
        all(abs(ratio / round(ratio) - 1) < slack for ratio in (across, down))
        and grid.left - reach <= seed.x <= grid.right + reach
        and grid.top - reach <= seed.y <= grid.bottom + reach
    )


def _same(one: Grid, other: Grid) -> bool:
    offsets = one.left - other.left, one.top - other.top, one.right - other.right
    same_shape = (one.rows, one.cols) == (other.rows, other.cols)
    return same_shape and max(map(abs, offsets)) < 0.2 * one.pitch_x


def _grow(grey: Grey, seed: Seed, scale: int) -> tuple[float, Grid]:
    """The grid around a seed, in the pixels of `grey`, and its evidence: 0 if there is none."""
    pitch_x, pitch_y = seed.pitch_x / scale, seed.pitch_y / scale
    half = WINDOW * seed.scale / scale / 2
    rows, cols = round(2 * half / pitch_y), round(2 * half / pitch_x)
    grid = Grid(seed.x / scale - half, seed.y / scale - half, pitch_x, pitch_y, rows, cols)
    slack, score = 0.8 * seed.scale / seed.pitch_x, 0.0
    for turn in range(_MAX_ROUNDS):
        lattice = _lattice(grey, grid, slack)
        if min(lattice.rows, lattice.cols) < MIN_SIDE:
            return 0, grid
        left, top = max(int(lattice.left) - 8, 0), max(int(lattice.top) - 8, 0)
        area = grey[top : int(lattice.bottom) + 8, left : int(lattice.right) + 8]
        xs = lattice.left - left + lattice.pitch_x * np.arange(lattice.cols + 1)
        ys = lattice.top - top + lattice.pitch_y * np.arange(lattice.rows + 1)
        score, *bounds = best_rectangle(cell_evidence(area, xs, ys))
        before, grid = grid, lattice.part(*map(int, bounds))
        if min(grid.rows, grid.cols) < (MIN_SIDE if turn else 2):
            return 0, before
        if turn and _same(before, grid):
            break
        slack = 0.25 / min(grid.rows, grid.cols, 12)
    return score, grid


def _lattice(grey: Grey, grid: Grid, slack: float) -> Grid:
    """Lines fitted to the part of the picture under `grid`, and continued some way around it."""
    left = max(round(grid.left - 0.2 * grid.pitch_x), 0)
    top = max(round(grid.top - 0.2 * grid.pitch_y), 0)
    right, bottom = grid.right + 0.2 * grid.pitch_x, grid.bottom + 0.2 * grid.pitch_y
    area = grey[top : round(bottom), left : round(right)]
    pitch_x, x = fit_lines(area, grid.pitch_x, grid.pitch_y, slack)
    pitch_y, y = fit_lines(area.T, grid.pitch_y, grid.pitch_x, slack)
    x, cols = _span(left + x, pitch_x, grid.cols, grey.shape[1])
    y, rows = _span(top + y, pitch_y, grid.rows, grey.shape[0])
    return Grid(x, y, pitch_x, pitch_y, rows, cols)


def _span(line: float, pitch: float, count: int, size: int) -> tuple[float, int]:
    """The first line and the number of cells. The picture's edge may cut a little off a cell."""
    more = max(count, 8)
    first = max(-more, int(np.ceil(-line / pitch - 0.25)))
    last = min(count + more, int((size - line) / pitch + 0.25))
    return line + first * pitch, last - first
