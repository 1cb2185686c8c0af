"""The names of the patterns, apart from the solver so that a game's messages can use them."""

from typing import Literal, get_args

Pattern = Literal[
    "full",
    "starved",
    "1-1",
    "1-2",
    "1-2-1",
    "1-2-2-1",
    "reduction",
    "holes",
    "corners",
    "chains",
    "counting",
]
PATTERNS: tuple[Pattern, ...] = get_args(Pattern)
"""Easiest first."""
