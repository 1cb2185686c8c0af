"""What a puzzle's page is sent."""

from typing_extensions import TypedDict

from sapper.core.grid import Rows, Square
from sapper.puzzles import events as ev
from sapper.puzzles.puzzle import Difficulty, KindName

Command = ev.Command


class View(TypedDict):
    puzzle: KindName
    width: int
    height: int
    difficulty: Difficulty | None
    """Null for a puzzle that was loaded from a game ID."""
    day: str | None
    """The date of a puzzle of the day."""
    rows: Rows | None
    """The clues: a digit, `#` for a wall, `.` for a blank. Null until they are generated."""
    total: int | None
    """The number of mines. Lights has none."""
    game_id: str | None
    marks: Rows
    """`*` for a mine or lamp, `x` for a square that is ruled out, `.` for no mark."""
    placed: int
    broken: list[Square]
    """Clues that the marks can no longer meet, and lamps that light each other."""
    met: list[Square]
    lit: list[Square]
    can_undo: bool
    can_redo: bool
    solved: bool


class Shown(TypedDict):
    """An event, with the view after it."""

    kind: str
    table: View


class Hint(TypedDict):
    words: str
    wrong: list[Square]
    """Marks to erase."""
    place: list[Square]
    rule_out: list[Square]
    because: list[Square]
    """The squares that the reasoning uses."""
