"""The words for a result's level and outcome."""

from sapper.catalog import GAMES
from sapper.core.i18n import tr, trp
from sapper.core.scores import Outcome
from sapper.records.results import BOTH_SEATS, FRIEND


def level(game: str, name: str, variant: str = "") -> str:
    if GAMES[game].seats == 1:
        return GAMES[game].records.level_title(name, variant)
    if name == BOTH_SEATS:
        return trp("one person played both sides", "both seats")
    if name == FRIEND:
        return tr("against a friend")
    return tr("against {computer_level}", computer_level=opponent(name))


def opponent(name: str) -> str:
    """A friend, or a computer's level."""
    known = {
        FRIEND: trp("an opponent", "Friend"),
        "easy": trp("the computer's level", "Easy"),
        "normal": trp("the computer's level", "Normal"),
        "hard": trp("the computer's level", "Hard"),
        "expert": trp("the computer's level", "Expert"),
    }
    return known.get(name, name.capitalize())


def usual_outcomes() -> dict[Outcome, str]:
    return {
        "won": trp("a game’s result", "Won"),
        "lost": trp("a game’s result", "Lost"),
        "drawn": trp("a game’s result", "Drawn"),
        "left": trp("a game’s result: it was abandoned", "Left"),
        "unfinished": trp("a game’s result", "Unfinished"),
        "undone": trp("a game’s result", "Cleared with undo"),
        "played": trp("a game’s result", "Played"),
    }


def outcome(game: str, code: Outcome) -> str:
    own = GAMES[game].records.outcome_titles.get(code)
    return tr(own) if own else usual_outcomes()[code]
