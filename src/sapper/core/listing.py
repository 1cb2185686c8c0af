"""What a game offers to the shared layers, which know it in no other way."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal

from sapper.core.codec import Codec
from sapper.core.game import Advice, Game, Json, SharedBoards
from sapper.core.scores import Records, Score

Practice = Literal["played_on", "tutorial"]
"""A game for two that enters no tally. A tutorial is also left out of every list of games."""


@dataclass(frozen=True, slots=True)
class UploadLimit:
    max_bytes: int
    refusal: Callable[[], str]
    """It is called for each refusal, so that it can translate."""


@dataclass(frozen=True, slots=True)
class Daily:
    """A game of the day, for the calendar. Its results have the variant `scores.DAILY`."""

    title: str
    level: str
    """The `level` of its results."""
    address: Callable[[date], str]
    """The page that opens it for a given day."""


@dataclass(frozen=True, slots=True)
class ProgressKeys:
    """How the shared layers treat what a game stores in `records/progress.py`."""

    exported: tuple[str, ...] = ()
    """The prefixes of the keys that a player may download. Other keys may hold answers."""
    best_scores: tuple[str, ...] = ()
    """At a sign-in these keys keep the higher number. Other keys keep the later value."""


@dataclass(frozen=True, slots=True)
class Destination:
    """Where a file or a text leads that a person dropped or pasted on any page."""

    page: str
    """The page that deals with such data. Without a `route`, the browser takes the data there."""
    question: str
    """What to ask before leaving a game in progress for it."""
    route: str | None = None
    """The browser posts to it, and goes to the `address` in the answer."""
    body: dict[str, str] | None = None
    """What to post in place of the data."""
    certain: bool = True
    """False for a loose format, which gives way if another game is certain."""


@dataclass(frozen=True, kw_only=True)
class Listing:
    name: str
    """The name of the game's folder, which is also the first part of its addresses."""
    title: str
    rules: Game[Any, Any, Any, Any]
    options: type
    commands: Codec[Any]
    events: Codec[Any]
    summary: Callable[[Any], str]
    """One line about an observation, for lists of games."""
    seats: int = 1
    computer: Callable[[Any, str], object] | None = None
    """Turns a seat's observation and a level into a command. It runs in a worker process."""
    levels: tuple[str, ...] = ()
    warm_up: Callable[[], None] | None = None
    """Compiles or loads the game's kernels. It runs in the background soon after the start."""
    advice: Mapping[str, Advice[Any]] = field(default_factory=dict)
    """The kinds of help that a page may ask for, by name."""
    score: Callable[[Any], Score | None] | None = None
    """What a solo game's state leaves in its player's history. None until the game counts."""
    play_on: Callable[[Any, int, bytes], Sequence[Any]] | None = None
    """Turns a finished game's state, a step of its review and a new secret into the first events
    of a game that starts before that step. It runs in a worker, and may raise IllegalMoveError."""
    practice: Callable[[Any], Practice | None] = lambda state: None
    """Which kind of practice a game for two is, if any."""
    records: Records = field(default_factory=Records)
    progress: ProgressKeys = ProgressKeys()
    dailies: tuple[Daily, ...] = ()
    shared_boards: SharedBoards[Any] | None = None
    ending_commands: tuple[str, ...] = ()
    """The kinds of command that end a game. They are accepted even at the limit of moves."""
    automatic_events: tuple[str, ...] = ()
    """The kinds of event that a page causes by itself. A game with no others is untouched."""

    # These three are "module:name", so that each is imported only by the layer that uses it.
    routes: str | None = None
    """A FastAPI router with the game's own routes."""
    cli: str | None = None
    """A list of functions, each of which becomes a subcommand of `sapper`."""
    arena: str | None = None
    """A function that checks an arena's terms, and returns a function that plays one game."""

    arena_help: str = ""
    """For `sapper arena --help`: the players and the sizes that the game takes there."""
    recogniser: str | None = None
    """As "module:name", a function from dropped or pasted bytes to a `Destination`, or to None if
    they are not this game's. It runs in a worker, and raises MalformedError for a damaged file."""
    several_files: Destination | None = None
    """Where several dropped files, or a folder, lead."""
    upload_limits: Mapping[str, UploadLimit] = field(default_factory=dict)
    """By path, for the routes whose body is a file."""
    template_values: Json = field(default_factory=dict)
    """What the game's play and rules templates need to know."""
    card_styles: tuple[str, ...] = ()
    """The style sheets under /static that the game's card and section in the lobby need."""
    lobby_section: str | None = None
    """As "module:name", a function that gives the values for the game's `lobby.html`."""
    open_games: str | None = None
    """As "module:name", a function that gives the game's own `OpenGame`s for the lobby's list."""
    menu: Mapping[str, str] = field(default_factory=dict)
    """Entries for the site's menu, as titles by path."""
