"""The levels, and the limits on a custom size."""

import re
from dataclasses import dataclass

from sapper.core.grid import Grid

MIN_SIDE, MAX_SIDE = 2, 100


@dataclass(frozen=True, slots=True)
class Size:
    width: int
    height: int
    mines: int

    def __post_init__(self) -> None:
        for side, length in (("width", self.width), ("height", self.height)):
            if not MIN_SIDE <= length <= MAX_SIDE:
                raise ValueError(f"The {side} must be from {MIN_SIDE} to {MAX_SIDE}, not {length}.")
        most = self.width * self.height - 1
        if not 0 <= self.mines <= most:
            raise ValueError(
                f"A {self.width}×{self.height} board takes from 0 to {most} mines, "
                f"not {self.mines}: one square must be safe."
            )

    def __str__(self) -> str:
        return f"{self.width}x{self.height}/{self.mines}"

    @property
    def grid(self) -> Grid:
        return Grid(self.width, self.height)

    @property
    def density(self) -> float:
        return self.mines / (self.width * self.height)


@dataclass(frozen=True, slots=True)
class Level:
    name: str
    title: str
    size: Size
    main: bool = False
    """One of the three standard levels, which have a button in the toolbar and the lobby."""


LEVELS = (
    Level("beginner", "Beginner", Size(9, 9, 10), main=True),
    Level("intermediate", "Intermediate", Size(16, 16, 40), main=True),
    Level("professional", "Professional", Size(30, 16, 99), main=True),
    Level("beginner-dense", "Dense Beginner", Size(9, 9, 35)),
    Level("intermediate-dense", "Dense Intermediate", Size(16, 16, 99)),
    Level("professional-dense", "Dense Professional", Size(30, 16, 170)),
    Level("classic", "Classic Beginner", Size(8, 8, 10)),
    Level("high-density-130", "High Density 130", Size(30, 16, 130)),
    Level("high-density-140", "High Density 140", Size(30, 16, 140)),
)
_BY_SIZE = {level.size: level for level in LEVELS}
_ALIASES = {"advanced": "intermediate", "expert": "professional"}
_NUMBER = r"\s*(-?[0-9]{1,9})\s*"


def level_of(size: Size) -> Level | None:
    return _BY_SIZE.get(size)


def usual_name(name: str) -> str:
    """Replaces a level's alias, such as expert, by its name. Other text is unchanged."""
    return "-".join(_ALIASES.get(word, word) for word in name.split("-"))


def parse_size(text: str) -> Size:
    """Reads `WIDTHxHEIGHT/MINES`, or the name or title of a level."""
    if not isinstance(text, str):
        raise ValueError(f"A size is text, such as '9x9/10' or 'expert', not {text!r:.40}.")
    typed = text.strip().lower()
    if match := re.fullmatch(f"{_NUMBER}[x×*]{_NUMBER}[/x×]{_NUMBER}", typed):
        return Size(*map(int, match.groups()))
    words = {usual_name(word) for word in re.split(r"[\s_-]+", typed)}
    for level in LEVELS:
        if words in (set(level.name.split("-")), set(level.title.lower().split())):
            return level.size
    raise ValueError(
        f"{text[:40]!r} is not a size: give WIDTHxHEIGHT/MINES in whole numbers, with sides from "
        f"{MIN_SIDE} to {MAX_SIDE}, or one of {', '.join(level.name for level in LEVELS)}."
    )
