"""Turns a picture's bytes into RGB pixels, within the limits."""

import contextlib
import io
import struct

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from sapper.core.i18n import tr
from sapper.minesweeper.screenshot.limits import MAX_BYTES, MAX_PIXELS, is_picture
from sapper.minesweeper.screenshot.result import ScreenshotError

_MAX_JPEG_SCANS = 500
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, struct.error)
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def decode(data: bytes) -> NDArray[np.uint8]:
    """The picture as height × width × 3, upright and on white. Of an animation, the first frame."""
    if len(data) > MAX_BYTES:
        raise ScreenshotError(tr("A picture can be at most {most} MB.", most=MAX_BYTES // 10**6))
    if not is_picture(data):
        raise ScreenshotError(tr("A picture must be a PNG, JPEG or WebP file."))
    try:
        with _open(data) as image:
            _check_size(*image.size)
            image.load()
            return np.asarray(_upright(_rgb(image), image))
    except ScreenshotError:
        raise
    except _DAMAGE:
        raise ScreenshotError(tr("This picture is damaged or cut off.")) from None


def _open(data: bytes) -> ImageFile.ImageFile:
    """Reads only the header. `Image.open` would apply a pixel limit that is global to Pillow."""
    if data.startswith(b"\x89PNG"):
        return PngImageFile(io.BytesIO(data))
    if data.startswith(b"RIFF"):
        # libwebp allocates the canvas as it opens an extended file, so its size is checked first.
        if data[12:16] == b"VP8X":
            _check_size(*(int.from_bytes(data[at : at + 3], "little") + 1 for at in (24, 27)))
        return WebPImageFile(io.BytesIO(data))
    image = JpegImageFile(io.BytesIO(data))
    # Each scan of a progressive file is a pass over every pixel, and takes only a few bytes.
    if image.info.get("progressive") and data.count(b"\xff\xda") > _MAX_JPEG_SCANS:
        raise ScreenshotError(
            tr("This JPEG file has too many layers. Save it again as a PNG file.")
        )
    return image


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise ScreenshotError(
            tr(
                "A picture can have at most {most} million pixels, "
                "and this one is {width}×{height}.",
                most=MAX_PIXELS // 10**6,
                width=width,
                height=height,
            )
        )


def _rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow's own conversion clips 16-bit grey, where it should scale.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    image = image if image.mode == "RGBA" else image.convert("RGBA")
    white = Image.new("RGB", image.size, "white")
    white.paste(image, mask=image)
    return white


def _upright(image: Image.Image, source: Image.Image) -> Image.Image:
    """Applies the source's EXIF orientation. A damaged one is ignored, as browsers ignore it."""
    with contextlib.suppress(KeyError, *_DAMAGE):
        return image.transpose(_TURNS[source.getexif()[ExifTags.Base.Orientation]])
    return image
