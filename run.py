#!/usr/bin/env python3
"""Installs Sapper into .venv beside this file, and runs it.

python3 run.py                 play
python3 run.py serve --help    any other `sapper` command
python3 run.py test            run the tests; further arguments go to pytest
"""

import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PYTHON = str(VENV / ("Scripts/python.exe" if WINDOWS else "bin/python"))


def make_venv() -> None:
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)], stdout=subprocess.DEVNULL):
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit(f"Could not make {VENV}. On Debian or Ubuntu: sudo apt install python3-venv")


def install(extras: str) -> None:
    """Installs once for each state of the dependencies, so that later starts need no network."""
    if not Path(PYTHON).exists():
        make_venv()
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed{extras}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing what Sapper needs. This takes a minute, once.", file=sys.stderr)
    if not Path(PYTHON).with_name("pip.exe" if WINDOWS else "pip").exists():  # As when uv made it.
        subprocess.call([PYTHON, "-m", "ensurepip"], stdout=subprocess.DEVNULL)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed: see pip's message above.")
    stamp.write_text(wanted)


def hand_over(*arguments: str) -> None:
    """Becomes that command, so that signals and the exit status are its own."""
    if not WINDOWS:
        os.execv(PYTHON, [PYTHON, *arguments])
    try:
        sys.exit(subprocess.call([PYTHON, *arguments]))
    except KeyboardInterrupt:
        sys.exit(0)


def wants_postgresql(arguments: "list[str]") -> bool:
    words = [os.environ.get("SAPPER_DATABASE", ""), *arguments]
    return any(re.match(r"(--database=)?\s*postgres[\w+]*://", word, re.I) for word in words)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file must tell an older Python so)
        sys.exit(f"Sapper needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if sys.argv[1:2] == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        if subprocess.call([PYTHON, "-m", "tests.support.chromium"]):
            sys.exit("No browser could be installed. Install Chrome or Chromium, and try again.")
        # In the folders' order, the slow browser tests come early and share their browser.
        sharing = ["--numprocesses=3", "--dist=loadfile", "--no-loadscope-reorder"]
        hand_over("-m", "pytest", *sharing, *sys.argv[2:])
    else:
        install("[postgres]" if wants_postgresql(sys.argv[1:]) else "")
        script = subprocess.list2cmdline(sys.argv[:1]) if WINDOWS else shlex.quote(sys.argv[0])
        os.environ["SAPPER_COMMAND"] = f"py {script}" if WINDOWS else f"python3 {script}"
        hand_over("-m", "sapper", *sys.argv[1:])


if __name__ == "__main__":
    main()
