"""The only list of games."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from sapper.codec import Codec
from sapper.flags import events as flags_events
from sapper.flags import game as flags
from sapper.flags import player as flags_player
from sapper.game import Advice, Game, Json
from sapper.minefield import coach as minefield_coach
from sapper.minefield import events as minefield_events
from sapper.minefield import game as minefield
from sapper.minefield.player import LEVELS
from sapper.minesweeper import advice as minesweeper_advice
from sapper.minesweeper import events as minesweeper_events
from sapper.minesweeper import game as minesweeper
from sapper.minesweeper import sizes, stats
from sapper.puzzles import advice as puzzles_advice
from sapper.puzzles import events as puzzles_events
from sapper.puzzles import game as puzzles
from sapper.puzzles import kinds, puzzle
from sapper.puzzles import view as puzzles_view
from sapper.scores import Score


@dataclass(frozen=True)
class Listing:
    name: str
    title: str
    rules: Game[Any, Any, Any, Any]
    options: type
    commands: Codec[Any]
    events: Codec[Any]
    summary: Callable[[Json], str]
    """One line about a view, for lists of games."""
    seats: int = 1
    computer: Callable[[Json, str], Any] | None = None
    """Turns a seat's view and a level into a command. It runs in a worker process."""
    levels: tuple[str, ...] = ()
    warm_up: Callable[[], None] | None = None
    """Compiles or loads the game's kernels. It runs in the background soon after the start."""
    advice: dict[str, Advice] = field(default_factory=dict)
    """The kinds of help that a page may ask for, by name."""
    score: Callable[[Any], Score | None] | None = None
    """What a solo game's state leaves in its player's history. None until the game counts."""
    automatic_events: tuple[str, ...] = ()
    """The kinds of event that a page causes by itself. A game with no others is untouched."""
    page: Json = field(default_factory=dict)
    """What the game's templates need to know."""


GAMES = {
    listing.name: listing
    for listing in (
        Listing(
            "minesweeper",
            "Minesweeper",
            minesweeper.Minesweeper(),
            minesweeper_events.Options,
            Codec(minesweeper_events.Command),
            Codec(minesweeper_events.Event),
            minesweeper.summary,
            warm_up=minesweeper.warm_up,
            advice=minesweeper_advice.ADVICE,
            score=stats.score,
            page={"levels": sizes.LEVELS, "min_side": sizes.MIN_SIDE, "max_side": sizes.MAX_SIDE},
        ),
        Listing(
            "minefield",
            "Minefield",
            minefield.Minefield(),
            minefield_events.Options,
            Codec(minefield_events.Command),
            Codec(minefield_events.Event),
            minefield.summary,
            seats=2,
            computer=minefield.computer,
            levels=LEVELS,
            warm_up=minefield_coach.warm_up,
            advice=minefield_coach.ADVICE,
            automatic_events=("stirred",),
        ),
        Listing(
            "flags",
            "Flags",
            flags.Flags(),
            flags_events.Options,
            Codec(flags_events.Command),
            Codec(flags_events.Event),
            flags.summary,
            seats=2,
            computer=flags.computer,
            levels=flags_player.LEVELS,
            warm_up=flags_player.warm_up,
        ),
        Listing(
            "puzzles",
            "Puzzles",
            puzzles.Puzzles(),
            puzzles_events.Options,
            Codec(puzzles_events.Command),
            Codec(puzzles_events.Event),
            puzzles_view.summary,
            advice=puzzles_advice.ADVICE,
            page={
                "titles": kinds.TITLES,
                "rules": kinds.RULES,
                "min_side": puzzle.MIN_SIDE,
                "max_side": puzzle.MAX_SIDE,
            },
        ),
    )
}


def load_kernels() -> None:
    """Compiles every game's kernels, or loads them from the cache."""
    for listing in GAMES.values():
        if listing.warm_up:
            listing.warm_up()
