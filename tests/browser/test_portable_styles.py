"""Styles that a browser would drop without a word, most of them only Firefox or Safari 16.4."""

import re
from pathlib import Path

import pytest

import sapper

UNPORTABLE = {
    "a shadow thinner than a pixel": r"box-shadow:[^;]*\b0\.\d+px",
    "user-select with no prefix": r"(?m)^(?!.*-webkit-user-select).*\n\s*user-select:",
    "a thickness in text-decoration": r"text-decoration:[^;]*\dpx",
    # It is resolved against the sheet that uses the property, which may lie in another folder.
    "a relative address in a custom property": r"""--[\w-]+:[^;{]*url\(["']?(?!/|data:)[\w.]""",
    "newer syntax": r"light-dark\(|@starting-style|@scope|\(from |&[ .:\[]",
}


@pytest.mark.parametrize("fault", UNPORTABLE)
def test_no_style_sheet_has(fault):
    sheets = list(Path(sapper.__file__).parent.rglob("*.css"))
    assert sheets
    assert [it for it in sheets if re.search(UNPORTABLE[fault], it.read_text("utf-8"))] == []
