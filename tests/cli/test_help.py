import re
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from sapper.cli import app
from tests.support import usage
from tests.support.command import refusal

HEAVY = {"fastapi", "numba", "numpy", "sapper.server", "sqlalchemy", "uvicorn"}
ASK_AND_LIST_MODULES = """
import sys
from sapper.cli import app
for line in sys.argv[1:]:
    app(line.split(), standalone_mode=False)
print(*sys.modules, file=sys.stderr)
"""


@pytest.mark.parametrize("path", usage.COMMANDS, ids=lambda path: " ".join(("sapper", *path)))
def test_help_is_whole_and_has_an_example_that_the_command_accepts(path):
    shown = CliRunner().invoke(app, [*path, "--help"], terminal_width=78)
    assert shown.exit_code == 0
    assert not re.search(r"[a-z]\.\.\.$", shown.output, re.MULTILINE), "a summary is cut short"
    example = re.search(r"Example: (.*)\n\n", shown.output)[1]  # On one line, to be pasted.
    assert example.split()[: len(path) + 1] == ["sapper", *path]
    usage.parse(example)
    assert all(parameter.help for parameter in usage.COMMANDS[path].params)


def test_help_and_the_version_load_neither_server_nor_compiler():
    lines = ["--version", *(" ".join((*path, "--help")) for path in usage.COMMANDS)]
    command = [sys.executable, "-c", ASK_AND_LIST_MODULES, *lines]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout.count("Usage:") == len(usage.COMMANDS)
    assert not HEAVY.intersection(done.stderr.split())


def test_a_group_alone_points_to_its_commands():
    assert "sapper players --help" in refusal("players")
