"""Everything stored under a player's id: their seats, games, results and progress."""

from dataclasses import replace

from sqlalchemy import Connection, select

from sapper.accounts import names
from sapper.catalog import GAMES
from sapper.core.room_log import Occupant
from sapper.records import progress, results
from sapper.store import locks, tables
from sapper.store.queries import identity_version, log, seating


def rename(connection: Connection, player: str, old: str, new: str | None) -> None:
    """A seat under another name, such as a sister's at the same screen, keeps it."""
    locks.all_players(connection)
    for room, seats in seating.of_player(connection, player).items():
        for seat, who in enumerate(seats):
            if who.player == player and _is_called(who, old):
                log.set_occupant(connection, room, seat, replace(who, name=new))
                identity_version.increase(connection)


def move(connection: Connection, guest: Occupant, owner: Occupant) -> None:
    """Gives a guest's games to an account, each known by its id and name.

    A game between the two goes on as a game at one screen. If it is over, the account keeps only
    its own side, so that it has not both won and lost.
    """
    assert guest.player is not None
    assert owner.player is not None
    locks.all_players(connection)
    seating.transfer_solo_games(connection, guest.player, owner.player)
    for room, seats in seating.of_player(connection, guest.player).items():
        opposite = any(who.player == owner.player for who in seats)
        for seat, who in enumerate(seats):
            if who.player != guest.player:
                continue
            if opposite and _is_finished_game(connection, room):
                heir = seating.NOBODY
            elif not opposite and _is_called(who, guest.name):
                heir = owner
            else:
                heir = replace(who, player=owner.player)
            log.set_occupant(connection, room, seat, heir)
    results.transfer(connection, guest.player, owner.player)
    progress.transfer(connection, guest.player, owner.player)
    identity_version.increase(connection)


def _is_called(who: Occupant, name: str | None) -> bool:
    return who.name is not None and name is not None and names.key(who.name) == names.key(name)


def _is_finished_game(connection: Connection, room: str) -> bool:
    """A room of no listed game has no results, so one player may keep two of its seats."""
    rooms = tables.rooms
    query = select(rooms.c.finished_ms).where(rooms.c.id == room, rooms.c.game.in_(GAMES))
    return connection.scalar(query) is not None
