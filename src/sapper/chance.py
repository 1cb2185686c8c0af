"""Chance that follows from a game's secret, so that a retry gives the same outcome."""

import hmac
import random
import secrets


def new_secret() -> bytes:
    return secrets.token_bytes(32)


def roll(secret: bytes, number: int, faces: int) -> int:
    """The face of a game's roll with this number. One roll tells nothing about another."""
    # With 256 bits to divide, no face is likelier than another by more than 2⁻²⁵³.
    return _digest(secret, str(number)) % faces + 1


def shuffler(secret: bytes, purpose: str) -> random.Random:
    """A generator for one deal. It is not for dice: its draws are related to each other."""
    return random.Random(_digest(secret, purpose))


def _digest(secret: bytes, message: str) -> int:
    return int.from_bytes(hmac.digest(secret, message.encode(), "sha256"))
