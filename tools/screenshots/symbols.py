"""Draws what stands on a cell: digits, flags, mines and so on, each in many random shapes."""

import math
from functools import cache
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFilter, ImageFont

Colour = tuple[int, ...]
BLACK, WHITE, RED = (0, 0, 0), (255, 255, 255), (255, 0, 0)

FONT_FOLDERS = (
    *("opentype/" + name for name in ("cantarell", "comic-neue", "inter", "urw-base35")),
    *("truetype/" + name for name in ("dejavu", "freefont", "lato", "liberation")),
    *("truetype/" + name for name in ("open-sans", "quicksand", "roboto")),
)
UNUSED_FONTS = ("D050", "Z003", "Symbols", "Math", "Thin", "Hairline", "ExtraLight")

# Each digit as the strokes of a pen, in x y pairs from 0 to 8. Commas separate the strokes.
STROKES = {
    "1": ("40 48,08 88,40 12", "40 48,08 88,40 12 42", "50 58,50 22", "40 48", "20 40 48,18 78"),
    "2": ("02 01 10 70 81 83 06 08 88", "00 80 84 04 08 88", "01 10 70 81 83 74 14 05 08 88"),
    "3": (
        "00 70 81 83 74 34,74 85 87 78 08",
        "00 80 88 08,24 84",
        "01 20 60 82 64 44 64 86 68 28 07",
    ),
    "4": ("20 04 84,70 78", "00 04 84,80 88", "68 60 05 85", "30 05 85,62 68", "20 04 84,60 68"),
    "5": ("80 00 04 74 85 87 78 08", "80 00 04 84 88 08", "70 10 03 53 85 86 68 28 07"),
    "6": ("70 10 01 07 18 78 87 85 74 04", "80 00 08 88 84 04", "60 30 03 06 28 68 86 85 63 33 05"),
    "7": ("00 80 82 48", "00 80 88", "00 80 38", "02 00 80 82 45 48", "00 80 83 56 58"),
    "8": (
        "10 70 81 83 74 14 05 07 18 78 87 85 74 14 03 01 10",
        "00 80 88 08 00,04 84",
        "30 50 71 72 54 34 05 07 28 68 87 85 54 34 12 11 30",
    ),
    "?": ("02 01 20 60 81 83 44 45,47 48",),
}


class Pen:
    """Draws on a clear square, in coordinates from 0 to 1."""

    def __init__(self, side: int = 64) -> None:
        self.side = side
        self.image = Image.new("RGBA", (side, side))
        self._draw = ImageDraw.Draw(self.image)

    def polygon(self, colour: Colour, *points: float) -> None:
        self._draw.polygon([value * self.side for value in points], colour)

    def line(self, colour: Colour, width: float, *points: float) -> None:
        scaled = [value * self.side for value in points]
        self._draw.line(scaled, colour, max(1, round(width * self.side)), joint="curve")

    def box(self, colour: Colour, *corners: float) -> None:
        self._draw.rectangle([value * self.side for value in corners], colour)

    def disc(self, colour: Colour, x: float, y: float, radius: float) -> None:
        corners = (x - radius, y - radius, x + radius, y + radius)
        self._draw.ellipse([value * self.side for value in corners], colour)

    def trimmed(self) -> Image.Image:
        return self.image.crop(self.image.getbbox())


def any_colour(rng: Random) -> Colour:
    grey, strength = rng.randrange(256), rng.choice((0, 0.15, 0.4, 1, 1))
    return tuple(round(grey + (rng.randrange(256) - grey) * strength) for _ in range(3))


def near(rng: Random, colour: Colour, spread: int = 20) -> Colour:
    common = rng.randint(-spread, spread)
    return shade(tuple(part + rng.randint(-spread, spread) // 3 for part in colour), common)


def shade(colour: Colour, step: float) -> Colour:
    return tuple(min(255, max(0, round(part + step))) for part in colour)


def visible(rng: Random, ground: Colour, *wanted: Colour) -> Colour:
    """Return one of the wanted colours, or any other if that one does not show on the ground."""
    colour = near(rng, rng.choice(wanted)) if wanted else any_colour(rng)
    while True:
        red, green, blue = (a - b for a, b in zip(colour, ground, strict=True))
        brightness = abs(0.3 * red + 0.59 * green + 0.11 * blue)
        if brightness + 0.3 * max(abs(red), abs(green), abs(blue)) > 48:
            return colour
        colour = any_colour(rng)


@cache
def fonts() -> list[Path]:
    """List the fonts, the upright ones several times, since few games slant their digits."""
    found = []
    for folder in FONT_FOLDERS:
        paths = sorted(Path("/usr/share/fonts", folder).rglob("*.[ot]tf"))
        if not paths:
            raise SystemExit(f"The fonts in /usr/share/fonts/{folder} are not installed.")
        for path in paths:
            if not any(word in path.name for word in UNUSED_FONTS):
                slanted = "Ita" in path.name or "Oblique" in path.name
                found += [path] * (1 if slanted else 12 if "Bold" in path.name else 6)
    return found


@cache
def lettering(path: Path, text: str, stroke: int = 0, size: int = 56) -> Image.Image:
    font = ImageFont.truetype(path, size)
    mask = Image.new("L", (60 * len(text) + 30, 100))
    ImageDraw.Draw(mask).text((10, 10), text, 255, font, stroke_width=stroke)
    return mask.crop(mask.getbbox())


def inked(mask: Image.Image, colour: Colour) -> Image.Image:
    image = Image.new("RGB", mask.size, colour)
    image.putalpha(mask)
    return image


def character(rng: Random, text: str, blocky: bool, colour: Colour) -> Image.Image:
    if not blocky and rng.random() < 0.2:
        # Hinting gives small text other shapes than large text that is scaled down.
        return inked(lettering(rng.choice(fonts()), text, 0, rng.choice((13, 16, 20))), colour)
    if not blocky:
        return inked(lettering(rng.choice(fonts()), text, rng.choice((0, 0, 0, 0, 1, 2))), colour)
    # A square nib moves over a coarse raster, as in a pixel font.
    if rng.random() < 0.6:
        wide, high, nib_x, nib_y = rng.choice((6, 7, 7, 7, 8)), 8, 3, 2
    else:
        nib_y = rng.randint(2, 6)
        wide, high, nib_x = rng.randint(13, 22), 24, nib_y + rng.randint(0, 3)
    shapes = STROKES[text]
    shape = shapes[0] if rng.random() < 0.35 else rng.choice(shapes)
    if text == "1":
        wide = round(wide * rng.uniform(0.5, 0.85))
    path = Image.new("L", (wide + 1, high + 1))
    for stroke in shape.split(","):
        points = [
            (round(int(x) * wide / 8), int(y) * high // 8) for x, y in map(list, stroke.split())
        ]
        ImageDraw.Draw(path).line(points, 255)
    mask = Image.new("L", (wide + nib_x, high + nib_y))
    for x in range(nib_x):
        for y in range(nib_y):
            mask.paste(255, (x, y), path)
    mask = mask.crop(mask.getbbox())
    return inked(mask.resize((mask.width * 4, mask.height * 4), Image.Resampling.NEAREST), colour)


def flag(rng: Random, ground: Colour) -> Image.Image:
    pen, between = Pen(), rng.uniform
    cloth = visible(rng, ground, RED, RED, (220, 50, 30), (50, 50, 50), WHITE, any_colour(rng))
    pole = rng.choice((cloth, visible(rng, ground, BLACK, BLACK, WHITE, (130, 110, 90))))
    if rng.random() < 0.25:
        # The classic flag points left and stands on a stepped foot.
        x, low, foot = between(0.52, 0.62), between(0.45, 0.58), between(0.33, 0.46)
        # In one colour it would be a 1.
        cloth = visible(rng, ground, RED, RED, (240, 80, 80))
        pole = near(rng, rng.choice((BLACK, BLACK, BLACK, (215, 215, 215), (140, 140, 140))))
        pen.line(pole, between(0.05, 0.12), x, 0.3, x, 0.85)
        pen.box(pole, 0.5 - foot, between(0.78, 0.88), 0.5 + foot, 0.97)
        if rng.random() < 0.5:
            pen.box(pole, 0.3, 0.72, 0.72, 0.9)
        else:
            pen.polygon(pole, 0.5 - foot, 0.9, x, 0.68, 0.5 + foot, 0.9)
        pen.polygon(cloth, x + 0.05, 0.02, between(0.05, 0.2), low / 2, x + 0.05, low)
        return pen.trimmed()
    x, top, low, tip = 0.25, between(0.04, 0.12), between(0.45, 0.7), between(0.7, 0.98)
    middle, kind = (top + low) / 2, rng.randrange(8)
    if kind < 4:
        points = [x, top, tip, middle + between(-0.1, 0.18), x, low]
    elif kind == 4:
        points = [x, top, tip, top, tip - rng.choice((0, 0.2)), middle, tip, low, x, low]
    elif kind == 5:
        half, drop = (x + tip) / 2, 0.1
        points = [x, top, half + 0.05, top, half + 0.08, top + drop, tip, top + drop]
        points += [tip, low + drop, half, low + drop, half - 0.03, low, x, low]
    else:
        swing, phase, taper = between(0.02, 0.07), between(0, 6.3), rng.choice((0, 0, 0.9))
        points = []
        for edge, steps in ((top, range(9)), (low, range(8, -1, -1))):
            for step in steps:
                y = edge + (middle - edge) * taper * step / 8
                points += [x + (tip - x) * step / 8, y + swing * math.sin(phase + step * 0.75)]
    if rng.random() < 0.12:
        pen.line(cloth, between(0.05, 0.1), *points, *points[:2])
    else:
        pen.polygon(cloth, *points)
        if rng.random() < 0.2:
            pen.line(shade(cloth, -80), 0.03, *points)
    pen.line(pole, between(0.03, 0.13), x, 0.03, x, between(0.88, 0.95))
    foot, kind = between(0.1, 0.25), rng.randrange(6)
    pole = rng.choice((pole, pole, pole, any_colour(rng)))
    if kind == 0:
        pen.box(pole, x - foot, between(0.82, 0.9), x + foot * between(1, 2), 0.97)
    elif kind == 1:
        pen.polygon(pole, x - foot, 0.97, x - 0.06, 0.82, x + 0.06, 0.82, x + foot, 0.97)
    elif kind == 2 and rng.random() < 0.5:
        pen.disc(pole, x, 0.07, 0.07)
    image = pen.image
    if rng.random() < 0.35:
        image = image.rotate(between(-22, 25), expand=True)
    if rng.random() < 0.25:
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return image.crop(image.getbbox())


def mine(rng: Random, ground: Colour) -> Image.Image:
    pen, between = Pen(), rng.uniform
    body = visible(rng, ground, BLACK, BLACK, (50, 50, 55), shade(ground, -90), any_colour(rng))
    radius, kind = rng.triangular(0.14, 0.42, 0.33), rng.randrange(11)
    if kind < 6:
        count, width = rng.choice((8, 8, 8, 8, 8, 4, 6, 10, 12)), between(0.05, 0.14)
        turn, diagonal = rng.choice((0, 0, 0, between(0, 1))), rng.choice((0.48, 0.43))
        for spike in range(count):
            angle, reach = turn + spike * math.tau / count, diagonal if spike % 2 else 0.48
            x, y = math.cos(angle), math.sin(angle)
            end = (0.5 + reach * x, 0.5 + reach * y)
            if kind < 4:
                pen.line(body, width, 0.5, 0.5, *end)
            else:
                pen.polygon(body, 0.5 - y / 6, 0.5 + x / 6, *end, 0.5 + y / 6, 0.5 - x / 6)
    elif kind < 8:
        radius = between(0.3, 0.4)
        pen.line(body, between(0.12, 0.25), 0.5, 0.5, 0.5 + radius * 0.9, 0.5 - radius * 0.9)
        pen.line(body, 0.05, 0.5, 0.5, 0.8, 0.14, 0.9, 0.12)
        pen.disc(rng.choice((body, (255, 190, 30))), 0.9, 0.12, between(0.03, 0.1))
    elif kind == 8:
        # An explosion: a star of two colours.
        body = visible(rng, ground, (255, 90, 0), RED, body)
        count = rng.randint(7, 12) * 2
        for colour, size in ((body, 0.5), (rng.choice((body, (255, 220, 40), BLACK)), 0.3)):
            points = []
            for corner in range(count):
                reach = size * (between(0.8, 1) if corner % 2 else 0.55)
                angle = corner * math.tau / count
                points += [0.5 + reach * math.cos(angle), 0.5 + reach * math.sin(angle)]
            pen.polygon(colour, *points)
        return pen.trimmed()
    elif kind == 9 and rng.random() < 0.7:
        # A flower, which some designs show in place of a mine.
        count, petal = rng.choice((5, 5, 6, 8)), visible(rng, ground)
        for angle in (index * math.tau / count for index in range(count)):
            pen.disc(petal, 0.5 + 0.3 * math.sin(angle), 0.5 - 0.3 * math.cos(angle), 1 / count)
        body, radius = rng.choice((body, (250, 210, 50))), between(0.14, 0.22)
    pen.disc(body, 0.5, 0.5, radius)
    kind = rng.randrange(6)
    if kind < 2:
        pen.disc(rng.choice((WHITE, ground)), 0.4, 0.4, between(0.04, 0.1))
    elif kind < 4:
        light = between(10, 35)
        for step in range(1, 6):
            centre = 0.5 - step * 0.02
            pen.disc(shade(body, step * light), centre, centre, radius * (1 - step / 6))
    elif kind == 4 and rng.random() < 0.5:
        pen.disc(rng.choice((ground, RED, any_colour(rng))), 0.5, 0.5, radius * between(0.2, 0.6))
    image = pen.trimmed()
    return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if rng.random() < 0.15 else image


def cross(rng: Random, ground: Colour) -> Image.Image:
    pen, width = Pen(), rng.uniform(0.06, 0.17)
    colour = visible(rng, ground, RED, RED, RED, (190, 20, 20), BLACK, any_colour(rng))
    pen.line(colour, width, 0.05, 0.05, 0.95, 0.95)
    pen.line(colour, width, 0.05, 0.95, 0.95, 0.05)
    return pen.image


def outlined(symbol: Image.Image, colour: Colour) -> Image.Image:
    padded = symbol.crop((-2, -2, symbol.width + 2, symbol.height + 2))
    spread = padded.getchannel("A").filter(ImageFilter.BoxBlur(2)).point(lambda a: min(255, a * 4))
    return Image.alpha_composite(inked(spread, colour), padded)


def shaded(rng: Random, symbol: Image.Image) -> Image.Image:
    """Lay a gradient of light or shadow over the symbol."""
    ramp = Image.linear_gradient("L").rotate(90 * rng.randrange(4)).resize(symbol.size)
    tint = inked(symbol.getchannel("A"), rng.choice((BLACK, WHITE)))
    return Image.composite(tint, symbol, ramp.point(lambda level: level // 2))


def pointer(rng: Random) -> Image.Image:
    pen = Pen()
    fill, edge = rng.choice(((WHITE, BLACK), (WHITE, BLACK), (BLACK, WHITE)))
    points = (0.03, 0.03, 0.03, 0.82, 0.22, 0.65, 0.36, 0.97, 0.48, 0.92, 0.35, 0.6, 0.6, 0.6)
    pen.polygon(fill, *points)
    pen.line(edge, 0.05, *points, 0.03, 0.03)
    return pen.trimmed()


def face(rng: Random) -> Image.Image:
    pen = Pen()
    pen.disc(BLACK, 0.5, 0.5, 0.49)
    pen.disc(near(rng, (255, 230, 20)), 0.5, 0.5, 0.44)
    for x in (0.35, 0.65):
        pen.disc(BLACK, x, 0.38, rng.uniform(0.05, 0.1))
    lip = rng.choice((0.77, 0.58))
    pen.line(BLACK, 0.06, 0.27, 0.66, 0.4, lip, 0.6, lip, 0.73, 0.66)
    return pen.image
