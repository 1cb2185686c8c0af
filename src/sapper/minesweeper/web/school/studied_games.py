"""Stores what was found in a player's recent games: pattern totals, and missed positions."""

from collections.abc import Callable
from dataclasses import asdict

from pydantic import TypeAdapter
from sqlalchemy import Connection, select

from sapper.minesweeper.messages import PatternTotal
from sapper.minesweeper.school.mistakes import Mistake, StudiedGame, latest_first
from sapper.minesweeper.web.school import progress
from sapper.store.tables import results

RECENT_GAMES = 20
MOST_MISTAKES = 30
PATTERNS, MISTAKE = "patterns:", "mistake:"
"""Prefixes of keys, which a room's id and a mistake's id follow."""

_MISTAKE = TypeAdapter(Mistake)


def recent_totals(connection: Connection, player: str) -> dict[str, list[PatternTotal] | None]:
    """By room, for the player's latest finished games but for imports. None if not yet studied."""
    query = (
        select(results.c.room)
        .filter_by(player=player, game=progress.GAME, digest=None)
        .where(results.c.finished_ms.is_not(None))
        .order_by(results.c.begun_ms.desc(), results.c.room.desc())
        .limit(RECENT_GAMES)
    )
    studied = progress.read_all(connection, player, PATTERNS)
    return {room: studied.get(room) for room in connection.scalars(query)}


def store(connection: Connection, player: str, room: str, game: StudiedGame) -> None:
    """Also drops the totals of games that are no longer recent, and the oldest mistakes."""
    progress.hold(connection, player)
    recent = recent_totals(connection, player)
    if room not in recent or recent[room] is not None:  # It was deleted or studied meanwhile.
        return
    progress.write(connection, player, PATTERNS + room, game.totals)
    for old in progress.read_all(connection, player, PATTERNS).keys() - recent.keys():
        progress.write(connection, player, PATTERNS + old, None)
    for mistake in game.mistakes:
        progress.write(connection, player, MISTAKE + mistake.id, asdict(mistake))
    for mistake in mistakes(connection, player)[MOST_MISTAKES:]:
        progress.write(connection, player, MISTAKE + mistake.id, None)


def mistakes(connection: Connection, player: str) -> list[Mistake]:
    """The latest first."""
    stored = progress.read_all(connection, player, MISTAKE).values()
    return latest_first(map(_MISTAKE.validate_python, stored))


def find_mistake(connection: Connection, player: str, mistake_id: str) -> Mistake | None:
    return next((it for it in mistakes(connection, player) if it.id == mistake_id), None)


def change_mistake(
    connection: Connection,
    player: str,
    mistake_id: str,
    update: Callable[[Mistake], Mistake | None],
) -> bool:
    """Says whether the mistake is still there."""

    def update_stored(stored: object) -> object:
        changed = update(_MISTAKE.validate_python(stored)) if stored else None
        return changed and asdict(changed)

    return progress.change(connection, player, MISTAKE + mistake_id, update_stored) is not None
