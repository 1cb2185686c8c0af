"""A clock that stands still while the machine sleeps, for time that counts against a player."""

import ctypes
import sys
import time


def awake_seconds() -> float:
    if sys.platform == "win32":  # Only there does `time.monotonic` run on during sleep.
        ticks = ctypes.c_ulonglong()
        ctypes.windll.kernel32.QueryUnbiasedInterruptTime(ctypes.byref(ticks))
        return ticks.value / 10_000_000
    return time.monotonic()
