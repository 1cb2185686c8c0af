"""A player's own page: their name, password and history, and signing in and out."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from fastapi import APIRouter, HTTPException, Request, Response
from sqlalchemy import Connection

from sapper.codec import MalformedError, parse
from sapper.game import Json
from sapper.players import accounts, attempts, belongings, guests, names, passwords, sessions
from sapper.rooms.clock import now_ms
from sapper.server.context import COOKIE, account_of, caller_of, hub_of, player_of, roster_of
from sapper.server.cookies import give_cookie, welcome
from sapper.server.gate.admission import PASSWORD, guesser_of
from sapper.server.gate.throttle import LimitError
from sapper.server.messages import read_body
from sapper.server.render import render

router = APIRouter()


@dataclass(frozen=True, slots=True)
class NewName:
    name: str


@dataclass(frozen=True, slots=True)
class NewPassword:
    password: str
    current: str = ""


@dataclass(frozen=True, slots=True)
class Credentials:
    name: str
    password: str


@dataclass(frozen=True, slots=True)
class Confirmation:
    confirmed: bool = False


@router.api_route("/account", methods=["GET", "HEAD"])
async def page(request: Request) -> Response:
    account = account_of(request)
    values = {
        "has_password": bool(account and account.password_hash),
        "shortest": passwords.SHORTEST,
    }
    return render(request, "account.html", values)


@router.post("/api/account/name")
async def pick_name(request: Request, response: Response) -> Json:
    name = names.checked(parse(NewName, await read_body(request)).name)
    await _change(request, partial(accounts.set_name, player=welcome(request, response), name=name))
    return {"name": name}


@router.post("/api/account/remove-name")
async def remove_name(request: Request) -> Json:
    if account := account_of(request):
        if account.password_hash:
            raise accounts.AccountError("You sign in with your name, so you can only change it.")
        await _change(request, partial(accounts.set_name, player=account.id, name=None))
    return {}


@router.post("/api/account/password", dependencies=[PASSWORD])
async def set_password(request: Request, response: Response) -> Json:
    wish, account = parse(NewPassword, await read_body(request)), account_of(request)
    if account is None or account.name is None:
        raise accounts.NamelessError
    if account.password_hash:
        await _prove(request, account.name, wish.current, "That is not your current password.")
    password_hash, token = await passwords.hashed(wish.password), guests.new_token()

    def change(connection: Connection) -> None:
        accounts.require_same_password(connection, account)
        accounts.set_password(connection, account.id, password_hash)
        sessions.begin(connection, guests.hash_of(token), account.id)

    await _change(request, change)
    give_cookie(response, token)
    return {}


@router.post("/api/account/sign-in", dependencies=[PASSWORD])
async def sign_in(request: Request, response: Response) -> Json:
    given = parse(Credentials, await read_body(request))
    wrong = "That name and password do not match."
    account = await _prove(request, names.checked(given.name), given.password, wrong)
    token, leaving = guests.new_token(), caller_of(request).session
    await _change(
        request,
        partial(accounts.sign_in, account=account, leaving=leaving, session=guests.hash_of(token)),
    )
    give_cookie(response, token)
    return {"name": account.name}


@router.post("/api/account/sign-out")
async def sign_out(request: Request, response: Response) -> Json:
    if session := caller_of(request).session:
        await _change(request, partial(accounts.sign_out, session=session))
    response.delete_cookie(COOKIE)
    return {}


@router.post("/api/account/delete-history")
async def delete_history(request: Request) -> Json:
    if not parse(Confirmation, await read_body(request)).confirmed:
        raise MalformedError("Deleting a history cannot be undone, so it must be confirmed.")
    if player := player_of(request):
        await _change(request, partial(belongings.delete, player=player))
    return {}


async def _change(request: Request, change: Callable[[Connection], None]) -> None:
    """Returns once this server's sockets and rooms know of the change too."""
    await hub_of(request).database.write(change)
    await roster_of(request).catch_up()


async def _prove(request: Request, name: str, password: str, if_wrong: str) -> accounts.Account:
    database = hub_of(request).database
    name_key, address = names.key(name), guesser_of(request)
    attempt = partial(attempts.take, name_key=name_key, address=address, at_ms=now_ms())
    if not await database.write(attempt):
        wait = f"Wait {attempts.WINDOW_MINUTES} minutes, and try again."
        raise LimitError(f"That was too many wrong passwords. {wait}", attempts.WINDOW_MINUTES * 60)
    account = await database.read(partial(accounts.named, name=name))
    # An unknown name is refused faster than a wrong password, but names are public anyway.
    stored = account and account.password_hash
    if not (account and stored and await passwords.matches(password, stored)):
        raise HTTPException(403, if_wrong)
    await database.write(partial(attempts.forgive, name_key=name_key, address=address))
    return account
