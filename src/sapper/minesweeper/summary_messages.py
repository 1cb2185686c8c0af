"""What a finished game means to its player: the answer of `GET /api/games/ID/summary`."""

from typing_extensions import TypedDict


class BestTime(TypedDict):
    time_ms: int
    game: str
    """The id of the game that set it."""


class Place(TypedDict):
    """A place in this server's ranking of all time."""

    place: int
    category: str
    """The ranking's `table`, such as "general" or "no-guess"."""
    with_imports: bool


class Sitting(TypedDict):
    """The games of one level and variant since the last long break, up to and with this one."""

    games: int
    wins: int
    best_ms: int | None
    recent_mean_ms: int | None
    """The mean of the last five wins, or of all of them if there are fewer."""
    win_times_ms: list[int]
    """Oldest first."""


class Summary(TypedDict):
    level: str
    variant: str
    first_win: bool
    """It was the first win at its level and variant that could be a personal best."""
    new_best: bool
    """It beat an earlier best. This stays true after a later game has beaten it."""
    best_by_ms: int | None
    """By how much. None unless it was a new best."""
    best: BestTime | None
    """The player's best as of now, which may be this game or a later one."""
    ranking: Place | None
    """None unless this game is the one that stands for its player in the ranking."""
    averages: dict[str, float | None]
    """By a measure's name, its mean over the `averaged_wins`. Empty if there are none."""
    averaged_wins: int
    """How many unaided wins before this game were averaged: the latest, up to 100."""
    sitting: Sitting
