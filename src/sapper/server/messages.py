"""The shapes of what pages send, and of the answer that leads one to a game."""

import json
import re
from dataclasses import dataclass
from typing import Any

from sapper.core.codec import MalformedError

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
