"""A guest is a random token in a cookie. Only its hash is stored."""

import hashlib
import re
import secrets


def new_token() -> str:
    return secrets.token_urlsafe(32)


def session_for(token: str | None) -> str | None:
    if token is None or not re.fullmatch(r"[\w-]{43}", token, re.ASCII):
        return None
    return hash_of(token)


def hash_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()[:32]
