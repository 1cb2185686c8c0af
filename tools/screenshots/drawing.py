"""Draws small boards in random designs, degrades them as screenshots are, and cuts their cells."""

import io
from dataclasses import dataclass, replace
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from sapper.minesweeper.screenshot.cells import SIZE
from sapper.minesweeper.screenshot.network import CLASSES
from tools.screenshots import symbols
from tools.screenshots.symbols import BLACK, RED, WHITE, Colour, any_colour, near, shade, visible

TILE = 48
SIDE = 4
MARGIN = 24
CONTENTS = (*"12345678", *["flag", "mine", "covered", "opened"] * 2, "question")
CLASSIC_INKS = (
    *((0, 0, 255), (0, 128, 0), RED, (0, 0, 128)),
    *((128, 0, 0), (0, 128, 128), BLACK, (128, 128, 128)),
)


@dataclass(frozen=True)
class Tile:
    """The look of an empty cell. Lengths are in pixels of a TILE-sized cell."""

    colour: Colour
    gap_colour: Colour
    gap: int = 0
    gap_at: float = 0.5  # The share of the gap that lies at the top and left.
    radius: int = 0
    bevel: int = 0
    light: float = 0  # What the bevel adds at the top and left, and at the bottom and right.
    dark: float = 0
    gloss: float = 0

    def draw(self, rng: Random) -> Image.Image:
        start = round(self.gap * self.gap_at)
        end = TILE - 1 - (self.gap - start)
        face = Image.new("RGB", (TILE, TILE), self.colour)
        if self.gloss:
            y, x = np.mgrid[-1 : 1 : TILE * 1j, -1 : 1 : TILE * 1j]
            ramp = rng.choice((y, y, (x + y) / 1.5, x * x + y * y - 0.6, np.tanh(y * 6) / 2))
            glossy = np.asarray(face) - ramp[..., None] * self.gloss
            face = Image.fromarray(glossy.clip(0, 255).astype(np.uint8))
        draw = ImageDraw.Draw(face)
        for step in range(self.bevel):
            a, b = start + step, end - step
            if self.light:
                draw.line((a, b, a, a, b, a), shade(self.colour, self.light))
            if self.dark:
                draw.line((a, b, b, b, b, a), shade(self.colour, self.dark))
        mask = Image.new("L", face.size)
        ImageDraw.Draw(mask).rounded_rectangle((start, start, end, end), self.radius, 255)
        return Image.composite(face, Image.new("RGB", face.size, self.gap_colour), mask)


def design(rng: Random) -> tuple[Tile, Tile, bool]:
    """Return a covered tile, an opened tile, and whether the design is of the classic kind."""
    kind, whole, between = rng.random(), rng.randint, rng.uniform
    if kind < 0.33:
        grey = near(
            rng, rng.choice(((192,) * 3,) * 3 + ((222,) * 3, (72, 80, 88), any_colour(rng)))
        )
        line = shade(grey, -between(25, 80))
        covered = Tile(grey, line, rng.choice((0, 0, 0, 1, 3)), rng.random(), 0, whole(3, 7))
        covered = replace(covered, light=between(30, 80), dark=-between(35, 95))
        floor = shade(grey, rng.choice((0, 0, -12, -18, 15)))
        return covered, Tile(floor, line, whole(1, 4), rng.choice((1, 1, 1, 0.5, 0))), True
    if kind < 0.46:
        # Glossy blue or green tiles on a dark lattice, and pale opened ones with an inner shadow.
        glass = rng.choice(
            (
                (60, 80, 210),
                (110, 150, 240),
                (160, 200, 250),
                (155, 165, 220),
                (30, 40, 180),
                (90, 180, 70),
            )
        )
        line, gap = near(rng, rng.choice(((35, 42, 70),) * 3 + ((110, 120, 160),)), 30), whole(2, 5)
        covered = Tile(near(rng, glass), line, gap, rng.random(), whole(0, 5), whole(1, 4))
        covered = replace(
            covered, light=between(20, 80), dark=between(-60, 15), gloss=between(5, 40)
        )
        opened = Tile(near(rng, (195, 205, 228), 25), line, gap, covered.gap_at, 0, whole(0, 6))
        return covered, replace(opened, light=between(-70, 25), gloss=between(-15, 5)), False
    if kind < 0.56:
        grass, sand = near(rng, (166, 212, 77), 12), near(rng, (222, 189, 156), 14)
        return Tile(grass, grass), Tile(sand, (135, 175, 58)), False
    if kind < 0.77:
        top = rng.choice(((186, 189, 182), (70, 70, 70), (30, 120, 190), any_colour(rng)))
        top, floor = near(rng, top), near(rng, rng.choice(((222, 222, 220), (240, 240, 240))))
    elif kind < 0.87:
        floor = near(rng, (38, 42, 48), 25)
        top = visible(rng, floor, (85, 90, 95), (77, 111, 138), any_colour(rng))
    else:
        top, floor = any_colour(rng), any_colour(rng)
    line = near(rng, rng.choice((WHITE, BLACK, floor, shade(floor, -45), any_colour(rng))), 12)
    gap, radius = (
        rng.choice((0, 1, 2, 2, 3, 4, 5, 6, 9)),
        rng.choice((0, 0, 0, 0, 3, 4, 6, 8, 12, 18)),
    )
    covered = Tile(top, line, gap, rng.choice((0.5, 0.5, 0, 1)), radius)
    opened = replace(covered, colour=floor)
    if rng.random() < 0.4:
        light = rng.choice((0, between(15, 70), between(15, 70)))
        covered = replace(covered, bevel=whole(1, 6), light=light, dark=-between(15, 80))
        if rng.random() < 0.12:
            covered = replace(covered, light=covered.dark, dark=covered.light)
    if rng.random() < 0.3:
        covered = replace(covered, gloss=between(-15, 40))
    if rng.random() < 0.2:
        light = between(-50, 30)
        opened = replace(opened, bevel=whole(1, 4), light=light, dark=between(-40, 30))
        opened = replace(opened, gloss=between(-15, 10))
    return covered, opened, False


def stamp(rng: Random, cell: Image.Image, symbol: Image.Image, height: float) -> None:
    """Put the symbol near the cell's middle, at that share of the cell's height."""
    high = height * TILE
    wide = min(TILE * 0.92, high * symbol.width / symbol.height * rng.uniform(0.85, 1.17))
    symbol = symbol.resize((max(2, round(wide)), round(high)), Image.Resampling.BILINEAR)
    stray = rng.choice((0.05, 0.08, 0.16))
    if rng.random() < 0.12:
        symbol = symbols.shaded(rng, symbol)
    x, y = (round((TILE - side) * (0.5 + rng.gauss(0, stray))) for side in symbol.size)
    if rng.random() < 0.1:
        cell.paste(shade(BLACK, rng.choice((30, 80, 240))), (x + 1, y + 2), symbol)
    cell.paste(symbol, (x, y), symbol)


def draw_cell(rng: Random, content: str, covered: Tile, opened: Tile, classic: bool) -> Image.Image:
    raised = {"covered": 1, "flag": 0.85, "question": 0.85, "mine": 0.35}.get(content, 0.04)
    tile = covered if content != "opened" and rng.random() < raised else opened
    if content in ("covered", "opened"):
        tile = replace(tile, colour=shade(tile.colour, rng.choice((0, 0, 0, -8, 8, 16))))
    elif content == "mine" and rng.random() < 0.3:
        tile = replace(tile, colour=near(rng, rng.choice((RED, (230, 80, 70), any_colour(rng)))))
    elif rng.random() < (0.08 if classic else 0.3):
        pastel = (rng.randint(210, 255), rng.randint(130, 250), rng.randint(100, 200))
        tile = replace(tile, colour=rng.choice((pastel, any_colour(rng))))
    cell, ground = tile.draw(rng), tile.colour
    if not tile.gap and not tile.bevel and content != "covered" and rng.random() < 0.4:
        # Some designs outline the opened area.
        for edge in rng.sample(range(4), rng.randint(1, 2)):
            cell.paste(tile.gap_colour, _edge(edge, rng.randint(2, 5)))
    if content == "opened" and not classic and rng.random() < 0.05:
        zero = symbols.character(rng, "0", False, visible(rng, ground))
        stamp(rng, cell, zero, rng.uniform(0.35, 0.7))
    if content in ("covered", "opened"):
        return cell
    height = rng.uniform(0.42, 0.98)
    if content == "flag":
        wrong = rng.random() < 0.16
        draw = symbols.mine if wrong and rng.random() < 0.6 else symbols.flag
        symbol = draw(rng, ground)
        if rng.random() < 0.1:
            symbol = symbols.outlined(symbol, rng.choice((BLACK, WHITE)))
        if not wrong or rng.random() < 0.85:
            stamp(rng, cell, symbol, height if wrong else rng.uniform(0.4, 0.9))
        if wrong:
            stamp(rng, cell, symbols.cross(rng, ground), min(0.95, height + rng.uniform(0, 0.2)))
        return cell
    if content == "mine":
        symbol = symbols.mine(rng, ground)
    else:
        text = "?" if content == "question" else content
        if text != "?" and rng.random() < (0.5 if classic else 0.2):
            ink = visible(rng, ground, CLASSIC_INKS[int(text) - 1])
        else:
            ink = visible(rng, ground, BLACK, WHITE, *(any_colour(rng) for _ in range(4)))
        blocky = rng.random() < (0.55 if classic else 0.12)
        symbol = symbols.character(rng, text, blocky, ink)
        height = (
            rng.triangular(0.45, 0.8) if classic and blocky else rng.triangular(0.26, 0.95, 0.5)
        )
    if rng.random() < 0.07:
        symbol = symbols.outlined(symbol, rng.choice((BLACK, WHITE)))
    stamp(rng, cell, symbol, height)
    return cell


def _edge(edge: int, width: int) -> tuple[int, int, int, int]:
    far = TILE - width
    return ((0, 0, TILE, width), (0, 0, width, TILE), (0, far, TILE, TILE), (far, 0, TILE, TILE))[
        edge
    ]


def draw_surroundings(rng: Random) -> Image.Image:
    """Draw one cell's worth of what lies around a board: a frame, words, a counter or a face."""
    ground = near(rng, rng.choice(((192, 192, 192), (240, 240, 240), any_colour(rng))))
    cell, kind = Image.new("RGB", (TILE, TILE), ground), rng.randrange(8)
    if kind < 4:
        at = rng.randint(14, 28)
        for _ in range(rng.randint(1, 4)):
            ground = visible(rng, ground, WHITE, (128, 128, 128), (192, 192, 192), any_colour(rng))
            cell.paste(ground, (rng.choice((0, 0, 0, at)), at, TILE, TILE))
            at = min(TILE - 1, at + rng.randint(3, 14))
        return cell.rotate(90 * rng.randrange(4))
    if kind == 4 and rng.random() < 0.5:
        symbol = symbols.face(rng).resize((rng.randint(34, 60),) * 2)
        cell.paste(symbol, (rng.randint(-20, 20), rng.randint(-20, 20)), symbol)
        return cell
    if kind == 4:
        cell.paste(BLACK, (0, rng.randint(0, 15), TILE, TILE))
        x, y, wide = rng.randint(-22, -8), rng.randint(-25, 20), rng.randint(24, 32)
        for place in range(3):
            digit = symbols.character(rng, rng.choice("2358"), True, RED).resize((wide, 60))
            cell.paste(digit, (x + place * (wide + 6), y), digit)
        return cell
    text = rng.choice(("Game", "Help", "Mines: 10", "Time 00:42", "New game", "Options", "099"))
    mask, high = symbols.lettering(rng.choice(symbols.fonts()), text), rng.randint(10, 30)
    mask = mask.resize((mask.width * high // mask.height, high), Image.Resampling.BILINEAR)
    x = -rng.randint(0, max(0, mask.width - TILE))
    cell.paste(visible(rng, ground), (x, rng.randint(-4, TILE + 4 - high)), mask)
    return cell


def degrade(rng: Random, board: Image.Image) -> Image.Image:
    """Scale the board to some pitch, and perhaps blur it, add grain and compress it."""
    pitch = rng.choice(
        (16, 16, rng.uniform(11, 18), rng.uniform(16, 26), rng.uniform(20, 40), TILE)
    )
    methods = Image.Resampling
    method = rng.choice((methods.BOX, methods.BOX, methods.BILINEAR, methods.LANCZOS))
    if pitch >= 16 and rng.random() < 0.12:
        method = methods.NEAREST
    board = board.resize((round(board.width * pitch / TILE),) * 2, method)
    if rng.random() < 0.15:
        board = board.filter(ImageFilter.GaussianBlur(rng.uniform(0.01, 0.04) * pitch))
    if rng.random() < 0.06:
        grain = Image.frombytes("L", board.size, rng.randbytes(board.width * board.height))
        board = Image.blend(board, grain.convert("RGB"), rng.uniform(0.02, 0.12))
    if rng.random() < 0.06:
        board = board.quantize(rng.choice((64, 128)), Image.Quantize.FASTOCTREE).convert("RGB")
    if rng.random() < 0.35:
        file = io.BytesIO()
        board.save(file, "JPEG", quality=rng.randint(30 if pitch > 18 else 55, 92))
        board = Image.open(file).convert("RGB")
    return board


def draw_board(rng: Random) -> list[tuple[Image.Image, str]]:
    """Draw a board in a new design, and return its cut cells with their classes."""
    covered, opened, classic = design(rng)
    frame = rng.choice((covered.gap_colour, covered.colour, any_colour(rng)))
    board = Image.new("RGB", (SIDE * TILE + 2 * MARGIN,) * 2, frame)
    placed = []
    for index in range(SIDE * SIDE):
        x, y = MARGIN + index % SIDE * TILE, MARGIN + index // SIDE * TILE
        content = "other" if rng.random() < 0.06 else rng.choice(CONTENTS)
        if content == "other":
            cell = draw_surroundings(rng)
        else:
            cell = draw_cell(rng, content, covered, opened, classic)
        if rng.random() < 0.04:
            highlight = Image.new("RGB", cell.size, rng.choice((WHITE, any_colour(rng))))
            cell = Image.blend(cell, highlight, rng.uniform(0.1, 0.4))
        if rng.random() < 0.02:
            arrow = symbols.pointer(rng)
            arrow.thumbnail((TILE, rng.randint(18, 44)))
            cell.paste(arrow, (rng.randint(20, 40), rng.randint(18, 40)), arrow)
        board.paste(cell, (x, y))
        placed.append((x, y, content))
    if rng.random() < 0.15:
        # A faint reflection across the whole board.
        sheen = Image.new("L", board.size)
        corners = [rng.uniform(-0.3, 1.3) * board.width for _ in range(8)]
        ImageDraw.Draw(sheen).polygon(corners, rng.randint(8, 35))
        board.paste(rng.choice((WHITE, BLACK)), mask=sheen)
    small = degrade(rng, board)

    def cut(x: float, y: float, wide: float, high: float) -> Image.Image:
        scale = small.width / board.width
        left, top, right, bottom = (
            min(small.width, max(0, edge * scale)) for edge in (x, y, x + wide, y + high)
        )
        return small.resize((SIZE, SIZE), Image.Resampling.BILINEAR, (left, top, right, bottom))

    cells = []
    for x, y, content in placed:
        slip = rng.choice((1, 2, 2.5, 4.5))
        left, top = (at + max(-9, min(9, rng.gauss(0, slip))) for at in (x, y))
        cells.append((cut(left, top, *(TILE * rng.uniform(0.96, 1.04) for _ in "xy")), content))
    # One cut at the wrong phase or pitch, beside a digit so that the fault shows.
    x, y, content = placed[rng.choice((0, 1, 4, 5))]
    if content.isdigit():
        off, free = TILE * rng.uniform(0.36, 0.6), TILE * rng.uniform(-0.4, 0.4)
        double = TILE * rng.choice((2, 2, 3))
        wrong: list[tuple[float, ...]] = [
            (x + off, y + free, TILE, TILE),
            (x + free, y + off, TILE, TILE),
        ]
        half = TILE // 2
        wrong += [
            (x, y, double, double),
            (x + rng.choice((0, half)), y + rng.choice((0, half)), half, half),
        ]
        cells += [(cut(*box), "other") for box in rng.sample(wrong, 2)]
    return cells


def draw_cells(seed: int, count: int) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """Return `count` cells, and the index in CLASSES of each."""
    rng = Random(seed)
    cells, labels = np.empty((count, SIZE, SIZE, 3), np.uint8), np.empty(count, np.int64)
    waiting: list[tuple[Image.Image, str]] = []
    for index in range(count):
        waiting = waiting or draw_board(rng)
        cell, content = waiting.pop()
        cells[index], labels[index] = np.asarray(cell), CLASSES.index(content)
    return cells, labels
