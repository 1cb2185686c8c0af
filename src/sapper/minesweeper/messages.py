"""The JSON that Minesweeper's pages send and receive. The JavaScript's types are made from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from sapper.core.grid import Rows, Run, Square
from sapper.core.scores import CodedReason
from sapper.minesweeper.events import Button, ContestType, FirstClick
from sapper.minesweeper.events import Command as Command
from sapper.minesweeper.sizes import Size
from sapper.minesweeper.state import Concealed, Status
from sapper.solver.grades import Grade
from sapper.solver.pattern_names import Pattern

ExportFormat = Literal["evf", "mbf"]
LossKind = Literal["mistake", "forced", "unknown"]
ClickKind = Literal["first", "safe", "forced", "needless", "blunder", "flag", "wasted", "unknown"]
Lesson = Literal[Pattern, "fifty-fifty", "guessing"]
"""The slug of a lesson that advice can link to."""
MeasureFormat = Literal["count", "milliseconds", "decimal", "percent"]


class MeasureEntry(TypedDict):
    """How one of the `Statistics` is named, explained and written."""

    name: str
    title: str
    explanation: str
    format: MeasureFormat
    higher_is_better: bool | None


class Statistics(TypedDict):
    """The measures of a finished game. A ratio that would divide by zero is null."""

    time_ms: int
    bbbv: int
    solved_bbbv: int
    left_clicks: int
    right_clicks: int
    chords: int
    bbbv_per_second: float | None
    efficiency: float | None
    solved_share: float | None
    estimated_ms: int | None
    clicks: int
    openings: int
    islands: int
    zini: int
    useful_clicks: int
    zini_efficiency: float | None
    """ZiNi ÷ clicks. Null unless the board was cleared."""
    correctness: float | None
    throughput: float | None
    rqp: float | None
    stnb: float | None
    """Null on any board but 8×8/10, 16×16/40 and 30×16/99."""
    level: str
    imported: bool
    unranked: str | None
    """Why the game does not rank."""
    unranked_reasons: list[CodedReason]


class RunningMeasures(TypedDict):
    """A finished game's measures as they stood during it."""

    names: list[str]
    steps: list[list[float | None]]
    """For each step of the replay, a value for each name. Empty if the game has no statistics."""


class Panel(TypedDict):
    """What a page shows around the board. Every view and every patch has all of it."""

    status: Status
    mines_left: int
    deaths: int
    nf: bool
    """No flag has been placed."""
    elapsed_ms: int
    """The time on the clock when it last stopped."""
    running_since_ms: int | None
    unranked: list[str]
    """The reasons, so far, why the game will not rank."""
    unranked_reasons: list[CodedReason]
    statistics: Statistics | None
    cramped: bool
    """An opening was asked for, but the mines left no room for one."""
    dealing: bool
    """The first click waits for a no-guess layout."""
    refusal: str | None
    """Why the last search for a no-guess layout failed."""
    refusal_reason: CodedReason | None
    start_at: Square | None
    """A safe square to begin at, if the mines were laid before the first click."""
    frozen_until_ms: int | None
    """In a contest, when the wait after the latest mine ends."""
    concealed: Concealed | None
    """What is left out because others can still play this layout."""


class ContestView(TypedDict):
    """The race or daily board that a game belongs to."""

    type: ContestType
    id: str
    """The race's id, or the day as YYYY-MM-DD."""
    starts_ms: int
    ends_ms: int
    sudden_death: bool
    level: str | None
    """Its name, such as "beginner". The view's own `level` is a translated title."""


class Source(TypedDict):
    """What an imported replay file says about itself."""

    program: str
    name: str
    mode: str


class Blast(TypedDict):
    """The click that hit a mine."""

    before: Rows
    chord: bool


class View(Panel):
    width: int
    height: int
    mines: int
    level: str | None
    first_click: FirstClick
    undo: bool
    no_guess: bool
    grade: Grade | None
    rows: Rows
    hit: tuple[Square, ...]
    """Every mine that went off, even if the move was taken back."""
    blast: Blast | None
    imported: Source | None
    exports: list[ExportFormat]
    contest: ContestView | None


class Patch(Panel):
    """What a page is shown of one event."""

    kind: str
    runs: tuple[Run, ...]
    """The squares to repaint."""
    masking: NotRequired[bool]
    """A pause covers the board or a resume uncovers it, so no square has really changed."""


class Highlights(TypedDict, total=False):
    """The squares that a hint points out."""

    area: Sequence[Square]
    numbers: Sequence[tuple[int, int, str]]
    """Row, column, and the letter by which the hint's sentence names that number."""
    mines: Sequence[Square]
    safe: Sequence[Square]
    guess: Sequence[Square]


class HintStep(TypedDict):
    words: str
    lights: Highlights
    spoken: str
    """Where the highlights are, for a screen reader."""
    pattern: Pattern | None
    lesson: Lesson | None


class Hint(TypedDict):
    """The answer to `hint` and to `better_move`."""

    steps: list[HintStep]


class Chances(TypedDict):
    chances: list[list[float]]
    """The chance of a mine on each square. Empty if the position is too hard to count."""
    safe: list[Square]
    mines: list[Square]
    note: str


class LossVerdict(TypedDict):
    """The answer to `verdict`."""

    kind: LossKind
    words: str
    more: bool
    """Whether `better_move` has a square to show."""
    pattern: Pattern | None
    """That of the move that was missed."""
    lesson: Lesson | None


class ReviewedClick(TypedDict):
    step: int
    button: Button
    square: Square
    kind: ClickKind
    risk: float | None
    """The chance of a mine. For a chord, that of its riskiest square."""
    least_risk: float | None
    safe: Square | None
    """The nearest square that was proved safe, if the click passed one over."""
    pattern: Pattern | None
    """What proved the click safe. For a blunder or a needless guess, the easiest one missed."""
    lesson: Lesson | None
    fatal: bool
    clock_ms: int
    spent_ms: int
    """The time on the game's clock since the click before."""


class PatternTotal(TypedDict):
    pattern: Pattern
    clicks: int
    errors: int
    """How many of the clicks were blunders or needless guesses."""
    spent_ms: int
    """The time before those clicks, with that of the flags that led up to them."""


class Review(TypedDict):
    clicks: list[ReviewedClick]
    patterns: list[PatternTotal]
    """Those that came up in the game, easiest first."""


@dataclass(frozen=True, slots=True)
class Study:
    """The solver's analysis of a position."""

    probability: list[list[float]]
    moves: list[Square]
    """The squares proved safe, or else the best guess. Empty if only mines are covered."""
    safe: list[Square]
    mines: list[Square]
    pattern: Pattern | None = None
    """What proves the first of `moves` safe. Left null in a demonstration, as is `lesson`."""
    lesson: Lesson | None = None


class Unsolvable(TypedDict):
    """Sent in place of a study if the position is impossible, or too hard to count."""

    problem: str
    blame: Square | None
    """A number that cannot be satisfied."""


@dataclass(frozen=True, slots=True)
class DemonstrationStep:
    kind: Literal["first", "safe", "guess"]
    square: Square
    runs: tuple[Run, ...]
    """What the click uncovered."""
    flags: list[Square]
    """The mines newly proved before the click."""
    study: Study | None
    """What the computer knew when it had to guess."""


@dataclass(frozen=True, slots=True)
class Demonstration:
    """A whole game played by the computer."""

    size: Size
    steps: list[DemonstrationStep]
    won: bool
    ending: Rows


class ParsedPosition(TypedDict):
    """A position that was read from a text or a file."""

    rows: Rows
    mines: int | None
    """Null if the text gives no count."""


class ParsedPicture(TypedDict):
    """A position that was read from a screenshot."""

    rows: Rows
    mines: None
    doubtful: list[Square]
    box: list[int]
    """The board's left, top, right and bottom, in the picture's pixels."""


class FileFacts(TypedDict):
    """What a replay or layout file holds. For a layout, what needs a game is null."""

    width: int
    height: int
    mines: int
    bbbv: int
    openings: int
    islands: int
    zini: int
    solved_bbbv: int | None
    won: bool | None
    seconds: float | None
    nf: bool | None
    played: str | None
    """ISO 8601, with a zone only if the file gives one."""
    left: NotRequired[int]
    right: NotRequired[int]
    chord: NotRequired[int]
    player: NotRequired[str]
    program: NotRequired[str]
    mode: NotRequired[str]


Kept = Literal["claimed", "watched", "played_here"]
"""An upload is in the player's history, or is only watched, or is a game from this server."""


class Upload(FileFacts):
    """The game that was made from an uploaded file."""

    id: str
    address: str
    new: bool
    """False if the player had uploaded this file before."""
    summary: str
    kept: Kept


class ReadFile(TypedDict):
    """What became of one file in a batch."""

    games: list[Upload]
    layout: str | None
    """The summary of a bare layout, for which a batch starts no game."""
    error: str | None


class NameInFiles(TypedDict):
    """A name that the player's files give, and how many of those games are in their history."""

    name: str
    claimed: int
    watched: int
    remembered: bool
    """Whether further files with this name count as the player's own."""


class GamesChanged(TypedDict):
    games: int
