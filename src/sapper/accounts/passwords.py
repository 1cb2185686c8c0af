"""Passwords, of which only Argon2id hashes are kept."""

import asyncio
import secrets
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from sapper.core.codec import MalformedError
from sapper.core.i18n import tr

SHORTEST, MAX_LENGTH = 8, 200

_hasher = PasswordHasher()
# A hash takes 64 MiB, so a class that signs in together must queue.
_threads = ThreadPoolExecutor(2, "passwords")


async def hashed(password: str) -> str:
    if not SHORTEST <= len(password) <= MAX_LENGTH:
        raise MalformedError(
            tr("A password has {least} to {most} characters.", least=SHORTEST, most=MAX_LENGTH)
        )
    return await asyncio.wrap_future(_threads.submit(_hasher.hash, _as_bytes(password)))


async def matches(password: str, stored_hash: str) -> bool:
    try:
        checking = _threads.submit(_hasher.verify, stored_hash, _as_bytes(password))
        return await asyncio.wrap_future(checking)
    except VerifyMismatchError:
        return False


def invent() -> str:
    """Sixty random bits, in characters that survive being read aloud."""
    letters = "abcdefghijkmnpqrstuvwxyz23456789"
    return "-".join("".join(secrets.choice(letters) for _ in range(4)) for _ in range(3))


def _as_bytes(password: str) -> bytes:
    # Two keyboards may compose the same accent differently.
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
