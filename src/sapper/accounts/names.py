"""Which names a player can pick, and when two of them are the same."""

import re
import unicodedata

from sapper.core.codec import MalformedError
from sapper.core.i18n import tr, trn

MAX_LENGTH = 24
RESERVED = ("guest", "you", "computer")
"""The pages' own words for people, as keys."""

# Fillers, blanks and variation selectors: they draw nothing, though their Unicode category
# is not that of format characters.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001d159\U000e0000-\U000e0fff]"
)


def key(name: str) -> str:
    """Equal for names that differ only in case, width, spacing or invisible characters."""
    drawn = "".join(it for it in _BLANKS.sub("", name) if unicodedata.category(it) != "Cf")
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", drawn).casefold())
    return " ".join(folded.split())


def tidied(typed: str) -> str | None:
    """A name for a seat, in any script, or None if it is blank."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(name) > MAX_LENGTH:
        raise MalformedError(
            trn(
                "A name can have at most {count} character.",
                "A name can have at most {count} characters.",
                MAX_LENGTH,
            )
        )
    # The overrides would reverse the text around a name. Joiners stay: many scripts need them.
    if re.search("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", name):
        raise MalformedError(tr("A name cannot hold control characters."))
    return name or None


def checked(typed: str) -> str:
    """A name for a player, tidied. Unlike a seat's, it must show."""
    name = tidied(typed) or ""
    if any(unicodedata.category(it) == "Cs" for it in name):
        raise MalformedError(tr("A name must be valid Unicode text."))
    if all(unicodedata.category(it)[0] in "MZ" for it in key(name)):
        raise MalformedError(tr("A name needs at least one visible character."))
    return name


def claimable(typed: str) -> str:
    """A name that a player may newly take. One who already has a reserved name still signs in."""
    if key(name := checked(typed)) in RESERVED:
        raise MalformedError(
            tr("Sapper itself uses the name “{name}”, so pick another.", name=name)
        )
    return name
