"""Everything stored under a player's id: their seats, games and results."""

from dataclasses import replace

from sqlalchemy import Connection, select

from sapper.players import names, results
from sapper.store import locks, tables
from sapper.store.queries import seating
from sapper.store.queries.log import Occupant

_NOBODY = Occupant(seating.GONE)


def rename(connection: Connection, player: str, old: str, new: str | None) -> None:
    """A seat under another name, such as a sister's at the same screen, keeps it."""
    locks.everyone(connection)
    for room, seats in seating.of_player(connection, player).items():
        for seat, who in enumerate(seats):
            if who.player == player and _is_called(who, old):
                seating.hand_over(connection, room, seat, replace(who, name=new))


def move(connection: Connection, guest: Occupant, owner: Occupant) -> None:
    """Gives a guest's games to an account, each known by its id and name.

    A game between the two goes on as a game at one screen. If it is over, the account keeps only
    its own side, so that it has not both won and lost.
    """
    assert guest.player is not None
    assert owner.player is not None
    locks.everyone(connection)
    seating.hand_over_solitaires(connection, guest.player, owner.player)
    for room, seats in seating.of_player(connection, guest.player).items():
        opposite = any(who.player == owner.player for who in seats)
        for seat, who in enumerate(seats):
            if who.player != guest.player:
                continue
            if opposite and _is_over(connection, room):
                heir = _NOBODY
            elif not opposite and _is_called(who, guest.name):
                heir = owner
            else:
                heir = replace(who, player=owner.player)
            seating.hand_over(connection, room, seat, heir)
    results.move(connection, guest.player, owner.player)


def delete(connection: Connection, player: str) -> None:
    """A game with someone else stays theirs. Every other game goes."""
    results.forget(connection, player)
    seating.hold_rooms(connection, player)
    own = []
    for room, seats in seating.of_player(connection, player).items():
        if all(who.player in (None, player, seating.GONE) for who in seats):
            own.append(room)
        else:
            seat = [who.player for who in seats].index(player)
            seating.hand_over(connection, room, seat, _NOBODY)
    seating.delete_rooms(connection, own)


def _is_called(who: Occupant, name: str | None) -> bool:
    return who.name is not None and name is not None and names.key(who.name) == names.key(name)


def _is_over(connection: Connection, room: str) -> bool:
    rooms = tables.rooms
    return connection.scalar(select(rooms.c.finished_ms).where(rooms.c.id == room)) is not None
