"""Boards drawn in simple styles, and the screenshots of other programs in ../shared."""

import io
import json
import random
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

SHARED = Path(__file__).parents[3] / "shared" / "screenshots"
_INKS = dict(
    zip(
        "12345678", ["blue", "green", "red", "navy", "maroon", "teal", "black", "gray"], strict=True
    )
)


def shared_cases():
    listed = SHARED / "expected.jsonl"
    return list(map(json.loads, listed.read_text().splitlines())) if listed.exists() else []


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def played(seed, width=16, height=12, mines=30, clicks=8, mine="H"):
    """The rows after some safe clicks. `mine` holds the marks that a mine may show."""
    dice = random.Random(seed)
    squares = [(row, col) for row in range(height) for col in range(width)]
    mined = dice.sample(squares, mines)
    shown = {square: dice.choice(mine) for square in mined}
    stack = dice.sample([square for square in squares if square not in shown], clicks)
    while stack:
        row, col = square = stack.pop()
        if square not in shown and 0 <= row < height and 0 <= col < width:
            near = [(row + i, col + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]
            shown[square] = str(sum(each in mined for each in near))
            stack += near if shown[square] == "0" else []
    return tuple("".join(shown.get((r, c), "H") for c in range(width)) for r in range(height))


def flat(mark, row, col):
    return (120, 130, 150) if mark in "HF" else (225, 225, 220)


def drawn(rows, background=flat, side=24, margin=0):
    """`background` gives a square's colour from its mark, row and column."""
    size = (len(rows[0]) * side + 2 * margin, len(rows) * side + 2 * margin)
    image = Image.new("RGB", size, (70, 70, 70))
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(side * 0.75)
    for row, line in enumerate(rows):
        for col, mark in enumerate(line):
            x, y = margin + col * side, margin + row * side

            def at(*shares, x=x, y=y):
                return [(y if i % 2 else x) + share * side for i, share in enumerate(shares)]

            pen.rectangle((x + 1, y + 1, x + side - 2, y + side - 2), background(mark, row, col))
            if mark in _INKS:
                pen.text(at(0.5, 0.5), mark, _INKS[mark], font, "mm", stroke_width=0.4)
            elif mark == "F":
                pen.polygon(at(0.35, 0.2, 0.75, 0.37, 0.35, 0.55), "red")
                pen.line(at(0.35, 0.2, 0.35, 0.8), "black", 2)
            elif mark == "*":
                pen.ellipse(at(0.27, 0.27, 0.73, 0.73), "black")
                pen.line(at(0.5, 0.15, 0.5, 0.85), "black", 2)
                pen.line(at(0.15, 0.5, 0.85, 0.5), "black", 2)
    return image
