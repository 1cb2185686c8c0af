"""A command as it arrived."""

import re
from dataclasses import dataclass
from typing import Any

from sapper.core.i18n import tr


@dataclass(frozen=True, slots=True)
class Request:
    id: str
    command: Any
    turn: int | None
    at_ms: int


def check_id(chosen: str) -> None:
    """Checks the id that a client gave to its message."""
    if not re.fullmatch(r"[\w-]{1,64}", chosen, re.ASCII):
        raise ValueError(tr("An id has 1 to 64 letters, digits, hyphens or underscores."))
