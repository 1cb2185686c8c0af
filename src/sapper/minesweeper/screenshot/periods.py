"""Finds where a picture's edges repeat, and measures their spacing and phase."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Grey = NDArray[np.uint8]
Floats = NDArray[np.float32]

WINDOW = 128
_STEP = WINDOW // 2
_MIN_LAG, _MAX_LAG = 7, 44
_MAX_ASPECT = 1.3
_ROWS_PER_CELL = 9
"""Lines are fitted to at least this many pixel rows of each cell, which saves reading all."""
_EDGE_CAP = 24
"""Stronger edges count as this much, so that bold digits do not drown faint lines."""


class Seed(NamedTuple):
    """A window whose edges repeat both ways. Its centre and pitches are in the picture's pixels."""

    strength: float
    x: float
    y: float
    pitch_x: float
    pitch_y: float
    scale: int


def find_seeds(grey: Grey, scale: int) -> list[Seed]:
    """The periodic windows of a picture that has been reduced by `scale`."""
    height, width = grey.shape
    padding = [(0, max(WINDOW - side, -side % _STEP)) for side in grey.shape]
    grey = np.pad(grey, padding, mode="edge")
    across = _steps(grey, 1).reshape(-1, _STEP, grey.shape[1]).sum(axis=1, dtype=np.uint16)
    down = _steps(grey, 0).reshape(len(grey), -1, _STEP).sum(axis=2, dtype=np.uint16)
    peaks_x, peaks_y = _peaks(across), _peaks(down.T).swapaxes(0, 1)
    lags = np.arange(_MIN_LAG, _MAX_LAG)
    ratios = np.abs(np.log(lags[:, None] / lags))
    fit = np.where(ratios < np.log(_MAX_ASPECT), 1 - ratios, 0)
    bound = np.minimum(peaks_x.max(axis=2), peaks_y.max(axis=2))
    rows, cols = np.nonzero(bound > 0.2)
    joint = np.sqrt(peaks_x[rows, cols, :, None] * peaks_y[rows, cols, None, :]) * fit
    best = joint.max(axis=(1, 2), keepdims=True)
    seeds = []
    for at, lag_x, lag_y in np.argwhere(joint >= np.maximum(0.6 * best, 0.2)).tolist():
        x = min((int(cols[at]) + 1) * _STEP, max(width - _STEP, width // 2))
        y = min((int(rows[at]) + 1) * _STEP, max(height - _STEP, height // 2))
        pitches = (lag_x + _MIN_LAG) * scale, (lag_y + _MIN_LAG) * scale
        seeds.append(Seed(float(joint[at, lag_x, lag_y]), x * scale, y * scale, *pitches, scale))
    return seeds


def fit_lines(grey: Grey, pitch: float, other_pitch: float, slack: float) -> tuple[float, float]:
    """The pitch, within `slack` of the one given, and the x of one upright line between cells."""
    # An edge counts only as far as it runs straight for most of a cell, which glyphs seldom do.
    stride = max(int(other_pitch / _ROWS_PER_CELL), 1)
    signed = np.diff(grey[::stride].astype(np.int16, order="C"), axis=1)
    rising, falling = signed, -signed
    run, length = 1, min(round(0.62 * other_pitch / stride), len(signed))
    while run < length:
        shift = min(run, length - run)
        rising = np.minimum(rising[shift:], rising[:-shift])
        falling = np.minimum(falling[shift:], falling[:-shift])
        run += shift
    straight = np.sqrt(np.maximum(rising, falling).clip(0, 60), dtype=np.float32).mean(axis=0)
    plain = np.sqrt(np.abs(signed).clip(0, 60), dtype=np.float32).mean(axis=0)
    profile = straight + 0.1 * plain
    xs = np.arange(1, len(profile) + 1, dtype=np.float32)
    harmonics = np.arange(1, int(np.clip(pitch / 3, 2, 6)) + 1)
    centred = (profile - profile.mean()).astype(np.float32)
    for span in (slack, slack / 10):
        pitches = pitch * (1 + np.linspace(-span, span, 21))
        angles = (2 * np.pi * harmonics[:, None, None] / pitches[:, None]).astype(np.float32) * xs
        power = (np.cos(angles) @ centred) ** 2 + (np.sin(angles) @ centred) ** 2
        pitch = float(pitches[power.sum(axis=0).argmax()])
    # A gap or a bevel has an edge on each side, so the line is the middle of a cluster of edges.
    phases = np.arange(0, pitch, 0.25, dtype=np.float32)
    turns = (xs - phases[:, None]) / pitch
    weights = np.maximum(1 - ((turns - np.rint(turns)) / 0.24) ** 2, 0)
    # A glyph in the middle of each cell is a cluster too, but one whose edges are seldom straight.
    lines = np.maximum(straight - 0.15 * plain, 0) + 0.01 * plain
    return pitch, float(phases[(weights @ lines).argmax()])


def _steps(grey: Grey, axis: int) -> Grey:
    """How far each pixel is from the one before it."""
    before = np.roll(grey, 1, axis)
    steps: Grey = np.maximum(grey, before)
    steps -= np.minimum(grey, before, out=before)
    steps.swapaxes(0, axis)[0] = 0
    return steps.clip(np.uint8(0), np.uint8(_EDGE_CAP), out=steps)


def _peaks(bands: NDArray[np.uint16]) -> Floats:
    """The autocorrelation of each window's edge profile, at the lags where it has a peak."""
    sums = (bands[1:] + bands[:-1]).astype(np.float32)
    # Smoothing lets a pitch that is not a whole number match at the nearest whole lag.
    sums = 2 * sums + np.roll(sums, 1, 1) + np.roll(sums, -1, 1)
    halves = sums.reshape(len(sums), -1, _STEP)
    windows = np.concatenate([halves[:, :-1], halves[:, 1:]], axis=2)
    windows -= windows.mean(axis=2, keepdims=True)
    spectrum = np.abs(np.fft.rfft(windows, WINDOW + _STEP)) ** 2
    spectrum[..., :3] = 0
    matches = np.fft.irfft(spectrum)[..., : _MAX_LAG + 1]
    matches /= matches[..., :1] + WINDOW * 60**2
    matches /= 1 - 0.8 * np.arange(_MAX_LAG + 1) / WINDOW
    middle = matches[..., _MIN_LAG:-1]
    is_peak = (middle > matches[..., _MIN_LAG - 1 : -2]) & (middle >= matches[..., _MIN_LAG + 1 :])
    return np.where(is_peak, middle.clip(0), 0).astype(np.float32)
