"""Chooses a PDF font for each character of a translated text or a typed seed."""

import unicodedata
from functools import cache
from io import BytesIO

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

from sapper.puzzles.pdf_drawing import PLAIN

# Adobe's standard fonts for Chinese, Japanese and Korean, each with a character set that it covers.
# A PDF only names them, and the viewer supplies the letters.
_EAST_ASIAN = {"STSong-Light": "gbk", "HeiseiMin-W3": "shift_jis", "HYSMyeongJo-Medium": "euc_kr"}


def font_for(character: str) -> str | None:
    """None if no font has it, or if it needs right-to-left or joined writing, which we lack."""
    if character.encode("cp1252", "ignore"):
        return PLAIN
    if unicodedata.bidirectional(character) in ("R", "AL", "NSM"):
        return None
    if unicodedata.category(character) == "Mc":
        return None
    if ord(character) in _fira().face.charToGlyph:
        return _fira().fontName
    for name, encoding in _EAST_ASIAN.items():
        if character.encode(encoding, "ignore"):
            return _east_asian(name)
    return None


@cache
def _fira() -> TTFont:
    """FiraGO has the Latin, Greek, Cyrillic, Georgian and Thai letters."""
    import pymupdf_fonts

    pdfmetrics.registerFont(font := TTFont("FiraGO", BytesIO(pymupdf_fonts.myfont("figo"))))
    return font


@cache
def _east_asian(name: str) -> str:
    pdfmetrics.registerFont(UnicodeCIDFont(name))
    return name
