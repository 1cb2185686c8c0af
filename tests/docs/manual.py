"""The README and the docs, parsed."""

import re
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
_FILES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
_PARSER = MarkdownIt().enable("table")
PAGES = {
    file.relative_to(ROOT).as_posix(): _PARSER.parse(file.read_text("utf-8")) for file in _FILES
}


def blocks(page):
    """Each block of code, with its language. A Mermaid block is a picture, so it is left out."""
    found = [it for it in PAGES[page] if it.type in ("fence", "code_block")]
    return [(it.info, it.content) for it in found if it.info != "mermaid"]


def commands(language, text):
    """Each command of a shell block, with what it prints if the block shows that."""
    text = text.replace("\\\n", "")
    if language == "console":
        return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE)
    return [(line, None) for line in text.splitlines()] if language == "sh" else []


def _spans(page):
    return [span for token in PAGES[page] for span in token.children or ()]


def quoted(page):
    """The code within sentences and tables."""
    return [span.content for span in _spans(page) if span.type == "code_inline"]


def links(page):
    return [to for span in _spans(page) if (to := span.attrGet("href") or span.attrGet("src"))]


def anchors(page):
    """As GitHub makes them from headings."""
    tokens = PAGES[page]
    titles = [tokens[at + 1].content for at, it in enumerate(tokens) if it.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}
