"""What the manual names must exist."""

import importlib
import re
from pathlib import Path

import pytest

import sapper
from tests.docs import manual
from tests.docs.manual import PAGES, ROOT
from tests.support import usage

PACKAGE = Path(sapper.__file__).parent


@pytest.mark.parametrize("page", PAGES)
def test_links_and_anchors_resolve(page):
    for link in manual.links(page):
        if not link.startswith("https://"):
            name, _, anchor = link.partition("#")
            target = ((ROOT / page).parent / name if name else ROOT / page).resolve()
            assert target.exists(), link
            assert not anchor or anchor in manual.anchors(target.relative_to(ROOT).as_posix()), link


def test_the_readme_lists_every_page():
    assert set(PAGES) - set(manual.links("README.md")) == {"README.md"}


def test_the_source_files_that_are_named_exist():
    names = ("src", "tests", "tools", "benchmarks", "examples", ".ci", "deploy")
    folders = (ROOT / name for name in names)
    files = [file.as_posix() for folder in folders for file in folder.rglob("*.*")]
    for page in PAGES:
        for name in manual.quoted(page):
            if re.fullmatch(r"[\w.]+(/\w+)+\.(py|js|html)", name):
                assert any(file.endswith(f"/{name}") for file in files), (page, name)


def test_commands_quoted_in_passing_exist_with_their_options():
    for page in PAGES:
        for code in manual.quoted(page):
            if line := re.fullmatch(r"(?:sapper|python3 run\.py) (?!test)(.*)", code):
                path, rest = usage.split(f"sapper {line[1]}")
                given = {word for word in rest if word.startswith("--")}
                assert path or given, (page, code)
                assert given <= {"--help", *usage.options(path)}, (page, code)


def test_every_command_and_option_is_described():
    text = " ".join(code for page in PAGES for code in manual.quoted(page))
    overview = " ".join(manual.quoted("docs/programmers/commands.md"))
    for path in usage.COMMANDS:
        assert " ".join(("sapper", *path)) in overview
        assert usage.options(path) <= set(re.findall(r"-[\w-]+", text))


def test_the_api_page_lists_exactly_the_public_names():
    text = (ROOT / "docs/programmers/python.md").read_text("utf-8")
    listed = {
        module: sorted(re.findall(r"^\| `(\w+)", section, re.MULTILINE))
        for module, section in re.findall(r"^## `(\S+)`$(.*?)(?=^## |\Z)", text, re.M | re.S)
    }
    exporters = [it for it in PACKAGE.glob("*/__init__.py") if "__all__" in it.read_text("utf-8")]
    modules = [importlib.import_module(f"sapper.{file.parent.name}") for file in exporters]
    assert listed == {module.__name__: sorted(module.__all__) for module in modules}
    assert (PACKAGE / "py.typed").is_file()
