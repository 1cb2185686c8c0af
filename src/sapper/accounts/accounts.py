"""A player's name and password. A guest has neither, and may add them in that order."""

from dataclasses import dataclass, field

from sqlalchemy import Connection, bindparam, select

from sapper.accounts import attempts, deletion, names, ownership, sessions
from sapper.core.i18n import tr
from sapper.core.room_log import Occupant
from sapper.store import locks
from sapper.store.tables import players

_PLAYER = select(players).where(players.c.id == bindparam("id"))


class AccountError(Exception):
    """The change cannot be made. The message tells the player why."""


class NamelessError(AccountError):
    def __init__(self) -> None:
        super().__init__(tr("Pick a name first, because you sign in with it."))


@dataclass(frozen=True, slots=True)
class Account:
    id: str
    name: str | None = None
    password_hash: str | None = field(default=None, repr=False)


def of_session(connection: Connection, session: str) -> Account | None:
    player = sessions.read(connection, session).player
    return of_player(connection, player) if player else None


def of_player(connection: Connection, player: str) -> Account:
    row = connection.execute(_PLAYER, {"id": player}).first()
    return Account(player, row.name, row.password_hash) if row else Account(player)


def named(connection: Connection, name: str) -> Account | None:
    player = connection.scalar(select(players.c.id).where(players.c.name_key == names.key(name)))
    return of_player(connection, player) if player else None


def set_name(connection: Connection, player: str, name: str | None) -> None:
    """Changes the name wherever it shows. With None it is removed, and anyone may take it."""
    locks.all_players(connection)
    if name:
        sessions.require_reachable(connection, player)
    holder = named(connection, name) if name else None
    if holder and holder.id != player:
        raise AccountError(tr("Another player has that name. If it is you, sign in."))
    if old_name := of_player(connection, player).name:
        ownership.rename(connection, player, old_name, name)
    values = {"name": name, "name_key": name and names.key(name)}
    if not connection.execute(players.update().where(players.c.id == player), values).rowcount:
        connection.execute(players.insert(), {"id": player, **values})


def set_password(connection: Connection, player: str, password_hash: str) -> None:
    """Also ends every session of the player."""
    locks.all_players(connection)
    sessions.require_reachable(connection, player)
    if (name := of_player(connection, player).name) is None:
        raise NamelessError
    this_player = players.update().where(players.c.id == player)
    connection.execute(this_player.values(password_hash=password_hash))
    sessions.end_all(connection, player)
    attempts.forgive(connection, names.key(name))


def require_same_password(connection: Connection, account: Account) -> None:
    """A password takes a while to check, and the host may have reset it meanwhile."""
    locks.all_players(connection)
    if of_player(connection, account.id).password_hash != account.password_hash:
        raise AccountError(tr("The password has just been changed."))


def sign_in(
    connection: Connection, account: Account, leaving: str | None, session: str, at_ms: int
) -> None:
    """Begins a session, and ends the one that the browser had. A guest's games come along."""
    require_same_password(connection, account)
    if leaving and (before := of_session(connection, leaving)) and before.password_hash is None:
        if deletion.is_under_way(connection, before.id):
            raise AccountError(tr("Your history is still being deleted. Try again in a moment."))
        guest, owner = Occupant(before.id, before.name), Occupant(account.id, account.name)
        ownership.move(connection, guest, owner)
        connection.execute(players.delete().where(players.c.id == before.id))
    sessions.begin(connection, session, account.id, leaving, at_ms)


def sign_out(connection: Connection, session: str) -> None:
    locks.all_players(connection)
    account = of_session(connection, session)
    if account and account.password_hash is None:  # Nobody could ever use this name again.
        set_name(connection, account.id, None)
    sessions.end(connection, session)
