"""The shapes of what pages send, and of the answer that leads one to a game."""

import json
import re
from dataclasses import dataclass
from typing import Any

from starlette.requests import Request

from sapper.core.codec import MalformedError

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
