"""A player's own page: their name, password and history, and signing in and out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from fastapi import APIRouter, HTTPException, Request, Response
from sqlalchemy import Connection

from sapper.accounts import accounts, attempts, deletion, guests, names, passwords, sessions
from sapper.core.codec import MalformedError
from sapper.core.i18n import msgid, tr, trn
from sapper.rooms.clock import now_ms
from sapper.server.bodies import (
    AccountName,
    Confirmation,
    Credentials,
    EmptyAnswer,
    NewName,
    NewPassword,
)
from sapper.server.context import COOKIE, account_of, caller_of, hub_of, session_watcher_of
from sapper.server.cookies import ensure_player, give_cookie
from sapper.server.errors import LimitError
from sapper.server.gate.admission import PASSWORD, address_key_of
from sapper.server.render import page, render
from sapper.server.validation import JsonBody

SIGNED_OUT = msgid(
    "Nothing was changed, because this browser was signed in or out. Reload the page."
)

router = APIRouter()


@page(router, "/account")
async def account_page(request: Request) -> Response:
    account = account_of(request)
    values = {
        "has_password": bool(account and account.password_hash),
        "shortest": passwords.SHORTEST,
    }
    response = render(request, "account.html", values)
    # Then no other tab needs a new or renewed cookie while this one signs in.
    ensure_player(request, response)
    return response


@router.post("/api/account/name")
async def pick_name(request: Request, response: Response, body: JsonBody[NewName]) -> AccountName:
    name = names.claimable(body.name)
    with _without_retry():
        player = ensure_player(request, response)
    await _change(request, partial(accounts.set_name, player=player, name=name))
    return {"name": name}


@router.post("/api/account/remove-name")
async def remove_name(request: Request) -> EmptyAnswer:
    """Only for a player without a password."""
    if account := _account_to_change(request):
        if account.password_hash:
            raise accounts.AccountError(
                tr("You sign in with your name, so you can only change it.")
            )
        await _change(request, partial(accounts.set_name, player=account.id, name=None))
    return {}


@router.post("/api/account/password", dependencies=[PASSWORD])
async def set_password(
    request: Request, response: Response, body: JsonBody[NewPassword]
) -> EmptyAnswer:
    """A request whose answer was lost may be repeated. The new password then authenticates it."""
    caller, database = caller_of(request), hub_of(request).database
    if successor := caller.stored.successor:  # The new cookie has not arrived.
        owner = await database.read(partial(accounts.of_player, player=successor))
        if owner.name:
            authenticated = await _authenticate(
                request, owner.name, [body.password], tr(SIGNED_OUT)
            )
            await _sign_in(request, response, authenticated)
            return {}
    account = _account_to_change(request)
    if account is None or account.name is None:
        raise accounts.NamelessError
    if account.password_hash:
        recent = partial(sessions.was_just_issued, player=account.id, now_ms=now_ms())
        offered = [body.current, body.password] if await database.read(recent) else [body.current]
        await _authenticate(
            request, account.name, offered, tr("That is not your current password.")
        )
    password_hash, token = await passwords.hashed(body.password), guests.new_token()

    def change(connection: Connection) -> None:
        accounts.require_same_password(connection, account)
        accounts.set_password(connection, account.id, password_hash)
        sessions.begin(connection, guests.hash_of(token), account.id, caller.session, now_ms())

    await _change(request, change)
    give_cookie(response, token)
    return {}


@router.post("/api/account/sign-in", dependencies=[PASSWORD])
async def sign_in(request: Request, response: Response, body: JsonBody[Credentials]) -> AccountName:
    wrong = tr("That name and password do not match.")
    account = await _authenticate(request, names.checked(body.name), [body.password], wrong)
    await _sign_in(request, response, account)
    return {"name": account.name}


@router.post("/api/account/sign-out")
async def sign_out(request: Request, response: Response) -> EmptyAnswer:
    if session := caller_of(request).session:
        await _change(request, partial(accounts.sign_out, session=session))
    response.delete_cookie(COOKIE)
    return {}


@router.post("/api/account/delete-history")
async def delete_history(request: Request, body: JsonBody[Confirmation]) -> EmptyAnswer:
    if not body.confirmed:
        raise MalformedError(tr("Deleting a history cannot be undone, so it must be confirmed."))
    if account := _account_to_change(request):
        with _without_retry():
            await deletion.delete_history(hub_of(request).database, account.id)
        await session_watcher_of(request).catch_up()
    return {}


@contextmanager
def _without_retry() -> Iterator[None]:
    """Answers an ended session with 409, not 429: a retry would change another player."""
    try:
        yield
    except sessions.SessionEndedError:
        raise accounts.AccountError(tr(SIGNED_OUT)) from None


def _account_to_change(request: Request) -> accounts.Account | None:
    """None for a browser without a cookie. One whose session has ended is told so."""
    if (caller := caller_of(request)).session and caller.account is None:
        raise accounts.AccountError(tr(SIGNED_OUT))
    return caller.account


async def _sign_in(request: Request, response: Response, account: accounts.Account) -> None:
    token, leaving = guests.new_token(), caller_of(request).session
    session = guests.hash_of(token)
    await _change(request, lambda db: accounts.sign_in(db, account, leaving, session, now_ms()))
    give_cookie(response, token)


async def _change(request: Request, change: Callable[[Connection], None]) -> None:
    """Returns once this server's sockets and rooms know of the change too."""
    with _without_retry():
        await hub_of(request).database.write(change)
    await session_watcher_of(request).catch_up()


async def _authenticate(
    request: Request, name: str, offered: list[str], if_wrong: str
) -> accounts.Account:
    """The account of that name, if any of the offered passwords is its own."""
    database = hub_of(request).database
    name_key, address = names.key(name), address_key_of(request)
    attempt = partial(attempts.take, name_key=name_key, address=address, at_ms=now_ms())
    if not await database.write(attempt):
        refusal = trn(
            "That was too many wrong passwords. Wait {count} minute, and try again.",
            "That was too many wrong passwords. Wait {count} minutes, and try again.",
            attempts.WINDOW_MINUTES,
        )
        raise LimitError(refusal, attempts.WINDOW_MINUTES * 60)
    account = await database.read(partial(accounts.named, name=name))
    # An unknown name is refused faster than a wrong password, but names are public anyway.
    if account and account.password_hash:
        for password in offered:
            if await passwords.matches(password, account.password_hash):
                await database.write(partial(attempts.forgive, name_key=name_key, address=address))
                return account
    raise HTTPException(403, if_wrong)
