"""The names in a race, no two of which are alike. Those that nobody chose are translated."""

from itertools import count

from sapper.accounts import names
from sapper.core.game import IllegalMoveError, Seat
from sapper.core.i18n import tr, trp
from sapper.core.room_log import Occupant
from sapper.minesweeper.race.state import RaceState


def read(typed: str) -> str | None:
    """None if it is blank."""
    return names.claimable(typed) if typed.strip() else None


def shown(race: RaceState) -> dict[Seat, str]:
    """A sign-in or a player's own renaming can make two alike. The later one then gets a number."""
    found: dict[Seat, str] = {}
    taken: set[str] = set()
    for seat in race.shown:
        name = plain = race.seats[seat].name or _default(race.seats[seat], seat)
        numbers = count(2)
        while names.key(name) in taken:
            name = f"{plain} {next(numbers)}"
        taken.add(names.key(name))
        found[seat] = name
    return found


def require_free(race: RaceState, name: str | None, seat: Seat) -> None:
    others = {names.key(it) for other, it in shown(race).items() if other != seat}
    if name and names.key(name) in others:
        raise IllegalMoveError(
            "Someone in this race is already called “{name}”. Pick another name.",
            "name_taken",
            name=name,
        )


def of_rivals() -> dict[str, str]:
    """By pace."""
    return {
        "casual": trp("the name of the slowest computer rival", "Casual"),
        "steady": trp("the name of the middling computer rival", "Steady"),
        "quick": trp("the name of the fastest computer rival", "Quick"),
    }


def _default(who: Occupant, seat: Seat) -> str:
    if who.computer == "ghost":
        return trp("the name of a racer that repeats a recorded game", "Ghost")
    return of_rivals()[who.computer] if who.computer else tr("Racer {number}", number=seat + 1)
