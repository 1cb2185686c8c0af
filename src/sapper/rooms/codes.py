"""The two names of a room: its id, and the short code that a friend can type."""

import hashlib
import re
import secrets
import unicodedata

_ID_LETTERS, _ID_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 12
_CODE_LETTERS, _CODE_LENGTH = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 8
_LOOK_ALIKES = str.maketrans("OILU", "011V")


def new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(_ID_LENGTH))


def id_for(player: str | None, key: str | None) -> str:
    """The same id whenever a player repeats a request's key. Without both, a random one."""
    if player is None or key is None:
        return new_id()
    digest = hashlib.sha256(f"{player} {key}".encode()).digest()
    return "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in digest[:_ID_LENGTH])


def is_id(text: str) -> bool:
    return bool(re.fullmatch(f"[{_ID_LETTERS}]{{{_ID_LENGTH}}}", text))


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def spell(code: str) -> str:
    return f"{code[: _CODE_LENGTH // 2]}-{code[_CODE_LENGTH // 2 :]}"


def read_code(typed: str) -> str | None:
    """The code that someone meant, or None if it cannot be one."""
    letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed))
    code = letters.upper().translate(_LOOK_ALIKES)
    return code if re.fullmatch(f"[{_CODE_LETTERS}]{{{_CODE_LENGTH}}}", code) else None
