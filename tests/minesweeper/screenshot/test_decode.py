import io
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

from sapper.minesweeper.screenshot import ScreenshotError
from sapper.minesweeper.screenshot.decode import decode
from sapper.minesweeper.screenshot.limits import MAX_BYTES, is_picture

NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (30, 40, 3), np.uint8))


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "expected"),
    [
        ("1", 1, "PNG", (255, 255, 255)),
        ("L", 90, "JPEG", (90, 90, 90)),
        ("LA", (0, 0), "PNG", (255, 255, 255)),
        ("I;16", 90 * 257, "PNG", (90, 90, 90)),
        ("P", (200, 30, 60), "PNG", (200, 30, 60)),
        ("RGB", (200, 30, 60), "WEBP", (200, 30, 60)),
        ("RGBA", (0, 0, 255, 128), "PNG", (127, 127, 255)),
        ("RGBA", (0, 0, 255, 128), "WEBP", (127, 127, 255)),
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0)),
    ],
)
def test_every_mode_becomes_rgb_on_white(mode, colour, kind, expected):
    pixels = decode(saved(Image.new(mode, (20, 10), colour), kind))
    assert (pixels.shape, pixels.dtype) == ((10, 20, 3), np.uint8)
    assert np.abs(pixels.astype(int) - expected).max() <= 3


def test_a_transparent_palette_entry_is_white():
    assert decode(saved(Image.new("P", (4, 4), (9, 9, 9)), transparency=0)).min() == 255


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_is_turned_as_its_exif_says(kind):
    for orientation in range(10):
        exif = Image.Exif()
        exif[ExifTags.Base.Orientation] = orientation
        data = saved(NOISE, kind, exif=exif)
        assert np.array_equal(decode(data), ImageOps.exif_transpose(Image.open(io.BytesIO(data))))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_cut_off_file_is_refused(kind):
    data = saved(NOISE, kind)
    for length in range(12, len(data) - 40, 37):
        with pytest.raises(ScreenshotError, match="damaged or cut off"):
            decode(data[:length])


@pytest.mark.parametrize("kind", ["GIF", "BMP", "TIFF"])
def test_other_formats_are_refused(kind):
    assert not is_picture(saved(NOISE, kind))
    with pytest.raises(ScreenshotError, match="PNG, JPEG or WebP"):
        decode(saved(NOISE, kind))


def test_too_many_pixels_are_refused_from_the_header_alone():
    png, jpeg = bytearray(saved(NOISE)), bytearray(saved(NOISE, "JPEG"))
    webp = bytearray(saved(Image.new("RGBA", (4, 4)), "WEBP"))
    png[16:24] = struct.pack(">II", 60_000, 50_000)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    struct.pack_into(">HH", jpeg, jpeg.index(b"\xff\xc0") + 5, 50_000, 60_000)
    webp[24:30] = (59_999).to_bytes(3, "little") + (49_999).to_bytes(3, "little")
    for data in (png, jpeg, webp):
        with pytest.raises(ScreenshotError, match=r"36 million pixels.*60000×50000"):
            decode(bytes(data))


def test_too_many_bytes_are_refused():
    with pytest.raises(ScreenshotError, match="at most 20 MB"):
        decode(saved(NOISE).ljust(MAX_BYTES + 1))


def test_a_jpeg_with_endless_scans_is_refused():
    data = saved(NOISE, "JPEG", progressive=True)
    assert decode(data).shape == (30, 40, 3)
    with pytest.raises(ScreenshotError, match="too many layers"):
        decode(data[:-2] + data[data.rindex(b"\xff\xda") : -2] * 600 + data[-2:])


def test_the_limits_load_without_pillow():
    code = "import sys, sapper.minesweeper.screenshot.limits; sys.exit('PIL' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
