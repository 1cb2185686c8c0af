"""Which network adapter has the default route. The system's table is read, and nothing is sent."""

import ctypes
import re
import socket
import subprocess
import sys
import time
from functools import lru_cache
from pathlib import Path

CACHE_SECONDS = 10


def adapter_index() -> int | None:
    """None if there is no default route, or the system does not say."""
    return _look_up(int(time.monotonic() / CACHE_SECONDS))


@lru_cache(maxsize=1)
def _look_up(_period: int) -> int | None:
    try:
        if sys.platform == "win32":
            index = ctypes.c_ulong()
            failure = ctypes.windll.iphlpapi.GetBestInterface(0, ctypes.byref(index))
            return None if failure else index.value
        if sys.platform == "linux":
            name = name_in_linux_table(Path("/proc/net/route").read_text())
        else:
            command = ["/sbin/route", "-n", "get", "default"]
            answer = subprocess.run(command, capture_output=True, text=True, timeout=1)
            name = name_in_bsd_answer(answer.stdout)
        return socket.if_nametoindex(name) if name else None
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return None


def name_in_linux_table(table: str) -> str | None:
    """Of several default routes, the one with the lowest metric is used."""
    rows = (line.split()[:8] for line in table.splitlines()[1:])
    defaults = [(int(metric), name) for name, *_, metric, mask in rows if int(mask, 16) == 0]
    return min(defaults)[1] if defaults else None


def name_in_bsd_answer(answer: str) -> str | None:
    found = re.search(r"^\s*interface: (\S+)", answer, re.MULTILINE)
    return found[1] if found else None
