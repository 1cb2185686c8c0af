"""Random values derived from a game's secret, so that a retry gives the same outcome."""

import hashlib
import hmac
import random
import secrets
from collections.abc import Iterable

BOT_RANDOM = random.Random()
"""The computer players' generator. It does not depend on a secret, and the arena seeds it."""


def new_secret() -> bytes:
    return secrets.token_bytes(32)


def commitment(secret: bytes) -> str:
    """A hash that binds the server to a secret, and tells nothing about its rolls."""
    return hashlib.sha256(secret).hexdigest()


def stirred(secret: bytes, values: Iterable[str]) -> bytes:
    """The secret with the players' values mixed in, so that nobody could choose it."""
    for value in values:
        secret = hmac.digest(secret, value.encode(), "sha256")
    return secret


def roll(secret: bytes, number: int, faces: int) -> int:
    """The face of a game's roll with this number. One roll tells nothing about another."""
    # With 256 bits to divide, no face is likelier than another by more than 2⁻²⁵³.
    return _digest(secret, str(number)) % faces + 1


def shuffler(secret: bytes, purpose: str) -> random.Random:
    """A generator for one deal. It is not for dice: its draws are related to each other."""
    return random.Random(_digest(secret, purpose))


def _digest(secret: bytes, message: str) -> int:
    return int.from_bytes(hmac.digest(secret, message.encode(), "sha256"))
