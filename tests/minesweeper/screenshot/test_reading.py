import calendar

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from sapper.minesweeper.screenshot import ScreenshotError, read_screenshot
from tests.support.screenshots import SHARED, drawn, encoded, played, shared_cases

FONT = ImageFont.load_default(16)


@pytest.mark.parametrize(
    "rows",
    [("H" * 9,) * 9, played(1), played(3, mine="*"), played(4, clicks=162, mine="F")],
    ids=["untouched", "begun", "lost", "won"],
)
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_drawn_board_is_read_and_located(rows, kind):
    image = drawn(rows, side=30, margin=40)
    reading = read_screenshot(encoded(image, kind))
    assert reading.rows == rows
    assert reading.box == pytest.approx((40, 40, image.width - 40, image.height - 40), abs=3)


@pytest.mark.skipif(not SHARED.exists(), reason="../shared/screenshots is absent")
def test_other_programs_pictures_meet_the_targets():
    cases, wrong, doubted, squares = shared_cases(), [], 0, 0
    for case in cases:
        reading = read_screenshot((SHARED / "files" / case["file"]).read_bytes())
        doubted += len(reading.doubtful)
        squares += case["width"] * case["height"]
        if list(reading.rows) != case["rows"]:
            wrong.append(case["family"])
            assert any(reading.rows[r][c] != case["rows"][r][c] for r, c in reading.doubtful)
    assert len(wrong) <= 0.2 * len(cases)
    assert "classic" not in wrong
    assert doubted < 0.05 * squares


def table(rows, width, height, colours=("white", "white")):
    image = Image.new("RGB", (len(rows[0]) * width + 60, len(rows) * height + 60), "white")
    pen = ImageDraw.Draw(image)
    for row, line in enumerate(rows):
        for col, text in enumerate(line):
            x, y = 30 + col * width, 30 + row * height
            pen.rectangle((x, y, x + width, y + height), colours[(row + col) % 2], "gray")
            pen.text((x + width / 2, y + height / 2), str(text or ""), "black", FONT, "mm")
    return image


def prose():
    image = Image.new("RGB", (500, 400), "white")
    lines = [("The quick brown fox jumps over 12 lazy dogs. " * 3)[7 * n :] for n in range(12)]
    ImageDraw.Draw(image).multiline_text((10, 10), "\n".join(lines), "black", FONT)
    return image


DICE = np.random.default_rng(0)
NO_BOARDS = {
    "one pixel": Image.new("RGB", (1, 1)),
    "a thin strip": Image.new("RGB", (3000, 2)),
    "plain": Image.new("RGB", (300, 200), "silver"),
    "blurred colours": Image.fromarray(DICE.integers(0, 256, (9, 12, 3), np.uint8)).resize(
        (600, 450)
    ),
    "prose": prose(),
    "squared paper": table([[""] * 12] * 12, 30, 30),
    "a spreadsheet": table(DICE.integers(0, 500, (15, 8)).tolist(), 64, 22),
    "a table of digits": table(DICE.integers(1, 10, (9, 9)).tolist(), 30, 30),
    "a chessboard": table([[""] * 8] * 8, 40, 40, ("#f0d9b5", "#b58863")),
    "a calendar": table(calendar.monthcalendar(2024, 5), 40, 40),
}


@pytest.mark.parametrize("name", NO_BOARDS)
def test_a_picture_with_no_board_is_refused(name):
    with pytest.raises(ScreenshotError, match="No Minesweeper board was found"):
        read_screenshot(encoded(NO_BOARDS[name]))
