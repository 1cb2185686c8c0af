"""The pictures that the network is trained on."""

import numpy as np
from PIL import ImageFont

from tools.screenshots import symbols
from tools.screenshots.drawing import draw_cells


def test_a_seed_fixes_the_training_cells(tmp_path, monkeypatch):
    # Pillow's own font stands in for the system's, which only training needs.
    font = tmp_path / "font.ttf"
    font.write_bytes(ImageFont.load_default(12).font_bytes)
    monkeypatch.setattr(symbols, "fonts", lambda: [font])
    cells, labels = draw_cells(1, 300)
    same_cells, same_labels = draw_cells(1, 300)
    assert np.array_equal(cells, same_cells)
    assert np.array_equal(labels, same_labels)
    assert not np.array_equal(cells, draw_cells(2, 300)[0])
