"""Cutting cells out of a picture, and what the shipped network sees in them."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from sapper.minesweeper.screenshot import network
from sapper.minesweeper.screenshot.cells import SIZE, cut
from sapper.minesweeper.screenshot.grid import Grid
from sapper.minesweeper.screenshot.network import CLASSES, classify


def grid(left, top, pitch_x, pitch_y, rows, cols):
    return Grid(left=left, top=top, pitch_x=pitch_x, pitch_y=pitch_y, rows=rows, cols=cols)


def test_cells_are_cut_at_a_pitch_that_is_not_whole():
    y, x = np.mgrid[:100, :560] + 0.5
    pixels = np.dstack([(y - 7) // 21.25, (x - 3) // 17.5, 0 * x]).astype(int).astype(np.uint8)
    cells = cut(pixels, grid(3, 7, 17.5, 21.25, 4, 30))
    assert cells.shape == (4, 30, SIZE, SIZE, 3)
    for row, col in np.ndindex(4, 30):
        assert (cells[row, col, 2:-2, 2:-2] == (row, col, 0)).all()


def test_a_grid_may_overhang_the_picture():
    pixels = np.full((30, 30, 3), 200, np.uint8)
    assert (cut(pixels, grid(-2.5, -1, 17, 17, 2, 2)) == 200).all()


@pytest.mark.parametrize("pitch", [16, 27, 60])
@pytest.mark.parametrize(("ground", "ink"), [("silver", "navy"), ("#222", "#fc6")])
def test_every_digit_is_read_in_a_font_that_was_not_trained_on(pitch, ground, ink):
    picture = Image.new("RGB", (9 * pitch, pitch), ground)
    font = ImageFont.load_default(pitch * 0.8)
    for index, text in enumerate("12345678?"):
        centre = ((index + 0.5) * pitch, pitch / 2)
        ImageDraw.Draw(picture).text(centre, text, ink, font, anchor="mm")
    chances = classify(cut(np.asarray(picture), grid(0, 0, pitch, pitch, 1, 9)))
    assert [CLASSES[index] for index in chances.argmax(axis=1)] == [*"12345678", "question"]
    assert chances.sum(axis=1) == pytest.approx(1, abs=1e-5)


def test_weights_that_hold_a_pickle_are_refused(tmp_path, monkeypatch):
    np.savez(tmp_path / "weights.npz", kernel0=np.array([{}], dtype=object))
    monkeypatch.setattr(network, "files", lambda package: tmp_path)
    with pytest.raises(ValueError, match="allow_pickle"):
        network._weights.__wrapped__()


def test_the_weights_are_under_a_megabyte():
    assert Path(network.__file__).with_name("weights.npz").stat().st_size < 1_000_000
