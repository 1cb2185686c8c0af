"""Which bytes are a picture, and how large one may be. Loads neither Pillow nor NumPy."""

MAX_BYTES = 20_000_000
MAX_PIXELS = 36_000_000
"""Enough for an 8K screen."""


def is_picture(data: bytes) -> bool:
    """Whether the bytes begin as a PNG, JPEG or WebP file does."""
    return data.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")) or (
        data.startswith(b"RIFF") and data[8:12] == b"WEBP"
    )
