"""The levels, and the limits on a custom size."""

import re
from dataclasses import dataclass

from sapper.core.grid import Grid
from sapper.core.i18n import msgid, tr

MIN_SIDE, MAX_SIDE = 2, 100


@dataclass(frozen=True, slots=True)
class Size:
    width: int
    height: int
    mines: int

    def __post_init__(self) -> None:
        for length, refusal in (
            (self.width, msgid("The width must be from {least} to {most}, not {length}.")),
            (self.height, msgid("The height must be from {least} to {most}, not {length}.")),
        ):
            if not MIN_SIDE <= length <= MAX_SIDE:
                raise ValueError(tr(refusal, least=MIN_SIDE, most=MAX_SIDE, length=length))
        most = self.width * self.height - 1
        if not 0 <= self.mines <= most:
            raise ValueError(
                tr(
                    "A {width}×{height} board takes from 0 to {most} mines, "
                    "not {mines}: one square must be safe.",
                    width=self.width,
                    height=self.height,
                    most=most,
                    mines=self.mines,
                )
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
    """In English, as `parse_size` reads it. Show it with `tr`."""
    size: Size
    main: bool = False
    """One of the three standard levels, which have a button in the toolbar and the lobby."""


LEVELS = (
    Level("beginner", msgid("Beginner"), Size(9, 9, 10), main=True),
    Level("intermediate", msgid("Intermediate"), Size(16, 16, 40), main=True),
    Level("professional", msgid("Professional"), Size(30, 16, 99), main=True),
    Level("beginner-dense", msgid("Dense Beginner"), Size(9, 9, 35)),
    Level("intermediate-dense", msgid("Dense Intermediate"), Size(16, 16, 99)),
    Level("professional-dense", msgid("Dense Professional"), Size(30, 16, 170)),
    Level("classic", msgid("Classic Beginner"), Size(8, 8, 10)),
    Level("high-density-130", msgid("High Density 130"), Size(30, 16, 130)),
    Level("high-density-140", msgid("High Density 140"), Size(30, 16, 140)),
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
        tr(
            "{text} is not a size: give WIDTHxHEIGHT/MINES in whole numbers, with sides from "
            "{least} to {most}, or one of {levels}.",
            text=repr(text[:40]),
            least=MIN_SIDE,
            most=MAX_SIDE,
            levels=", ".join(level.name for level in LEVELS),
        )
    )


def title_of(size: Size) -> str:
    """The title of its level in the reader's language, or else its sides."""
    level = level_of(size)
    return tr(level.title) if level else f"{size.width}×{size.height}"
