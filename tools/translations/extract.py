"""Finds the messages in Python, templates and scripts.

Babel's own extractors miss a call inside another call's arguments, which is common here.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from babel.messages import Catalog
from jinja2 import Environment, nodes

import sapper
from sapper.server.language import LINE_BREAK

PACKAGE = Path(sapper.__file__).parent
KEYWORDS = {"tr": 1, "tr_html": 1, "msgid": 1, "IllegalMoveError": 1, "trp": 2, "trn": 2}
"""How many of each function's first arguments are text for the catalogue."""

Call = tuple[str, Sequence[str | None]]
"""A function's name and first arguments, with None for one that is not a literal."""

_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_SUM = rf"\s*((?:{_STRING})(?:\s*\+\s*(?:{_STRING}))*)\s*(?=[,)])"
_SCRIPT_CALL = re.compile(rf"(?<![\w.])(tr|trp|trn)\((?:{_SUM}(?:,{_SUM})?)?")


def extract() -> Catalog:
    catalog = Catalog()
    readers = {".py": _python_calls, ".html": _template_calls, ".js": _script_calls}
    for file in sorted(PACKAGE.rglob("*"), key=Path.as_posix):
        if reader := readers.get(file.suffix):
            for call in reader(file.read_text("utf-8")):
                _add(catalog, call, file.relative_to(PACKAGE).as_posix())
    return catalog


def _add(catalog: Catalog, call: Call, file: str) -> None:
    name, arguments = call
    texts = [text for text in arguments[: KEYWORDS[name]] if text is not None]
    if len(texts) < KEYWORDS[name]:
        # Only Python translates a variable, whose text is marked where it is written.
        if file.endswith(".js"):
            raise ValueError(f"{file} calls {name} with something other than plain strings.")
        return
    context = texts.pop(0) if name == "trp" else None
    english = texts[0] if len(texts) == 1 else tuple(texts)
    known = catalog.get(texts[0], context)
    if known and known.id != english:
        raise ValueError(f"{file} has {english!r}, which is {known.id!r} elsewhere.")
    catalog.add(english, locations=[(file, 0)], context=context)


def _python_calls(source: str) -> Iterator[Call]:
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda it: (it.lineno, it.col_offset)):
        if (name := getattr(call.func, "id", None) or getattr(call.func, "attr", "")) in KEYWORDS:
            if call.args and isinstance(call.args[0], ast.JoinedStr):
                raise ValueError(f"An f-string cannot be translated: {ast.unparse(call)}")
            values = [it.value if isinstance(it, ast.Constant) else None for it in call.args]
            yield name, [it if isinstance(it, str) else None for it in values]


def _template_calls(source: str) -> Iterator[Call]:
    for call in Environment().parse(source).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name in KEYWORDS:
            values = [it.value if isinstance(it, nodes.Const) else None for it in call.args]
            texts = [LINE_BREAK.sub(" ", it) if isinstance(it, str) else None for it in values]
            yield call.node.name, texts


def _script_calls(source: str) -> Iterator[Call]:
    """JavaScript's plain strings are also Python's."""
    for name, *sums in _SCRIPT_CALL.findall(source):
        yield name, ["".join(map(ast.literal_eval, re.findall(_STRING, it))) or None for it in sums]
