"""The words for a result's level and outcome."""

from sapper.catalog import GAMES
from sapper.core.scores import Outcome
from sapper.records.results import BOTH_SEATS, FRIEND

_OUTCOMES = {"undone": "Cleared with undo"}
_OPPONENTS = {BOTH_SEATS: "both seats", FRIEND: "against a friend"}


def level(game: str, name: str, variant: str = "") -> str:
    if GAMES[game].seats == 1:
        return GAMES[game].records.level_title(name, variant)
    return _OPPONENTS.get(name, f"against {name.capitalize()}")


def usual_outcome(code: Outcome) -> str:
    return _OUTCOMES.get(code, code.capitalize())


def outcome(game: str, code: Outcome) -> str:
    return GAMES[game].records.outcome_titles.get(code) or usual_outcome(code)
