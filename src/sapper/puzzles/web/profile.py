"""The puzzles' section of a player's profile."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection

from sapper.records.tallies import Tally


def section(
    connection: Connection, tallies: Sequence[Tally], query: Mapping[str, str]
) -> dict[str, object]:
    return {"tallies": tallies}
