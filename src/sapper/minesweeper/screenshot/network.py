"""A small convolutional network that says what each cell shows. It runs in NumPy alone.

`python -m tools.screenshots.train` makes its weights, from cells that it draws itself.
"""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sapper.minesweeper.screenshot.cells import SIZE

CLASSES = (*"12345678", "flag", "mine", "question", "covered", "opened", "other")
"""What a cell can show.

"covered" and "opened" are blanks, told apart by their look alone, which in a flat design says
little. A wrong flag that a lost game has crossed out is a "flag". "other" is not a cell.
"""

CONVOLUTIONS = ((24, 4, 2), (32, 3, 1), (48, 3, 2), (48, 3, 1), (64, 3, 2))
"""Each layer's channels, kernel side and stride. All pad by one pixel."""

_BATCH = 64


def classify(cells: NDArray[np.uint8]) -> NDArray[np.float32]:
    """Return N × len(CLASSES) probabilities for N cells of SIZE × SIZE × 3, in any shape."""
    cells = cells.reshape(-1, SIZE, SIZE, 3)
    scores = np.empty((len(cells), len(CLASSES)), np.float32)
    for start in range(0, len(cells), _BATCH):
        scores[start : start + _BATCH] = _scores(features(cells[start : start + _BATCH]))
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    probabilities: NDArray[np.float32] = odds / odds.sum(axis=1, keepdims=True)
    return probabilities


def features(cells: NDArray[np.uint8]) -> NDArray[np.float32]:
    """Return four channels: the colours at a standard contrast, and the plain brightness."""
    count = len(cells)
    planes = np.ascontiguousarray(cells.reshape(count, -1, 3).swapaxes(1, 2), np.float32) / 255
    centred = planes - planes.mean(axis=2, keepdims=True)
    # The constant keeps the noise of a flat cell from growing into a pattern.
    centred /= centred.std(axis=(1, 2), keepdims=True) + 0.04
    channels = np.concatenate([centred, 2 * planes.mean(axis=1, keepdims=True) - 1], axis=1)
    return np.ascontiguousarray(channels.swapaxes(1, 2), np.float32).reshape(count, SIZE, SIZE, 4)


def _scores(values: NDArray[np.float32]) -> NDArray[np.float32]:
    weights = _weights()
    for layer, (channels, side, stride) in enumerate(CONVOLUTIONS):
        padded = np.pad(values, ((0, 0), (1, 1), (1, 1), (0, 0)))
        windows = sliding_window_view(padded, (side, side), axis=(1, 2))[:, ::stride, ::stride]
        kernel = weights[f"kernel{layer}"].reshape(-1, channels)
        patches = windows.transpose(0, 1, 2, 4, 5, 3).reshape(-1, len(kernel))
        values = np.maximum(patches @ kernel + weights[f"bias{layer}"], 0)
        values = values.reshape(*windows.shape[:3], channels)
    flat = values.reshape(len(values), -1)
    hidden = np.maximum(flat @ weights["hidden"] + weights["hidden_bias"], 0)
    scores: NDArray[np.float32] = hidden @ weights["output"] + weights["output_bias"]
    return scores


@cache
def _weights() -> dict[str, NDArray[np.float32]]:
    path = files("sapper.minesweeper.screenshot") / "weights.npz"
    with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}
