"""The shapes of what pages send, and of the answer that leads one to a game."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from starlette.requests import Request

from sapper.accounts import names
from sapper.core.codec import MalformedError
from sapper.core.game import Json
from sapper.rooms.match_events import Terms
from sapper.rooms.room import Room

LAST_PAGE = 99_999
_ID = re.compile(r"[\w-]{1,64}", re.ASCII)


@dataclass(frozen=True, slots=True)
class Envelope:
    """A command on a socket."""

    id: str
    command: dict[str, Any]
    turn: int | None = None

    def __post_init__(self) -> None:
        if not _ID.fullmatch(self.id):
            raise ValueError("An id has 1 to 64 letters, digits, hyphens or underscores.")


@dataclass(frozen=True, slots=True)
class SeatRequest:
    """The computer at a level, a friend yet to come, or else a person at the creator's screen."""

    name: str = ""
    computer: str | None = None
    friend: bool = False

    def __post_init__(self) -> None:
        if self.friend and (self.name or self.computer is not None):
            raise ValueError("A friend's seat takes no name and no computer.")


@dataclass(frozen=True, slots=True)
class Acceptance:
    name: str = ""

    def __post_init__(self) -> None:
        names.tidied(self.name)

    @property
    def clean_name(self) -> str | None:
        return names.tidied(self.name)


@dataclass(frozen=True, slots=True)
class NewGame:
    game: str
    options: dict[str, Any] = field(default_factory=dict)
    seats: tuple[SeatRequest, ...] | None = None
    match: Terms | None = None


async def read_body(request: Request) -> Json:
    return read_object(await request.body())


def read_object(text: str | bytes) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise MalformedError("That is not valid JSON.") from None
    if not isinstance(data, dict):
        raise MalformedError("A message must be a JSON object.")
    return data


def page_number(request: Request) -> int:
    given = request.query_params.get("page", "1")
    if not (given.isdecimal() and len(given) <= len(str(LAST_PAGE)) and int(given) > 0):
        raise MalformedError(f"The page must be a number from 1 to {LAST_PAGE}.")
    return int(given)


def room_link(room: Room) -> Json:
    return {"id": room.header.id, "address": room.address}
