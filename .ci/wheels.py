"""Proves that no user needs a compiler: on each platform, every dependency has a wheel.

It resolves as an installer would, and only then asks for wheels of exactly those versions.
Asking for wheels from the start would hide a release that dropped a platform.
It takes minutes, so run it when the dependencies change rather than on every commit.
"""

import os
import subprocess
import sys
from pathlib import Path

PLATFORMS = [
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]
PYTHONS = ["3.11", "3.14"]


def uv_settings() -> dict[str, str]:
    """uv does not read pip's configuration, so pass on the index that pip uses."""
    asked = [sys.executable, "-m", "pip", "config", "list"]
    lines = subprocess.run(asked, capture_output=True, text=True, check=True).stdout.splitlines()
    pip = {key.rpartition(".")[2]: value.strip("'") for key, _, value in map(split, lines)}
    names = {"index-url": "UV_DEFAULT_INDEX", "cert": "SSL_CERT_FILE"}
    return {**{names[key]: pip[key] for key in names if key in pip}, **os.environ}


def split(line: str) -> tuple[str, str, str]:
    return line.partition("=")


def resolve(source: str, platform: str, python: str, *flags: str, pins: str = "") -> str:
    command = [sys.executable, "-m", "uv", "pip", "compile", source, "--quiet", "--no-header"]
    command += ["--python-platform", platform, "--python-version", python, *flags]
    done = subprocess.run(command, input=pins, capture_output=True, text=True, env=SETTINGS)
    if done.returncode:
        sys.exit(f"{platform}, Python {python}:\n{done.stderr}")
    return done.stdout


SETTINGS = uv_settings()
project = str(Path(__file__).resolve().parents[1] / "pyproject.toml")
for platform in PLATFORMS:
    for python in PYTHONS:
        resolve(
            "-", platform, python, "--only-binary=:all:", pins=resolve(project, platform, python)
        )
print(f"Every dependency has a wheel on {len(PLATFORMS)} platforms, for Python {PYTHONS}.")
