"""The only list of games."""

from pkgutil import resolve_name

from sapper.core.listing import Listing

_LISTINGS = (
    "sapper.minesweeper.listing:LISTING",
    "sapper.minefield.listing:LISTING",
    "sapper.flags.listing:LISTING",
    "sapper.puzzles.listing:LISTING",
)

GAMES: dict[str, Listing] = {listing.name: listing for listing in map(resolve_name, _LISTINGS)}


def load_kernels() -> None:
    """Compiles every game's kernels, or loads them from the cache."""
    for listing in GAMES.values():
        if listing.warm_up:
            listing.warm_up()
