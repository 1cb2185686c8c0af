"""A guest is a random token in a cookie. Only its hash is stored."""

import hashlib
import re
import secrets
import unicodedata

MAX_NAME = 24


def new_token() -> str:
    return secrets.token_urlsafe(32)


def session_for(token: str | None) -> str | None:
    if token is None or not re.fullmatch(r"[\w-]{43}", token, re.ASCII):
        return None
    return hash_of(token)


def hash_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()[:32]


def clean_name(typed: str) -> str | None:
    """A name in any script, tidied, or None if it is blank."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(name) > MAX_NAME:
        raise ValueError(f"A name can have at most {MAX_NAME} characters.")
    # The overrides would reverse the text around a name. Joiners stay: many scripts need them.
    if re.search("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", name):
        raise ValueError("A name cannot hold control characters.")
    return name or None
