"""A command as it arrived."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Request:
    id: str
    command: Any
    turn: int | None
    at_ms: int
