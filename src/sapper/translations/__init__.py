"""The gettext catalogues in this folder, and the choice among them."""

import re
from functools import cache, lru_cache
from gettext import c2py
from pathlib import Path

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po
from babel.numbers import get_decimal_symbol, get_group_symbol

from sapper.core.i18n import CONTEXT_SEPARATOR, ENGLISH, Language
from sapper.translations import pseudo

FOLDER = Path(__file__).parent
FILES = {file.stem.replace("_", "-"): file for file in sorted(FOLDER.glob("*.po"))}
"""By language tag."""
TAGS = (ENGLISH.tag, *FILES)
_WISH = re.compile(r"([a-z][a-z0-9-]*)(?:\s*;\s*q=([01](?:\.[0-9]+)?))?")


@lru_cache(maxsize=256)
def negotiate(accept_language: str) -> str | None:
    """The tag of the first language in an Accept-Language header that Sapper has."""
    wishes = _WISH.findall(accept_language.lower())
    weights = {tag: float(weight or 1) for tag, weight in wishes}
    for wanted in sorted(filter(weights.get, weights), key=lambda tag: -weights[tag]):
        same = [tag for tag in (*TAGS, pseudo.TAG) if tag.lower() == wanted]
        related = [tag for tag in TAGS if tag.partition("-")[0] == wanted.partition("-")[0]]
        if found := same or related:
            return found[0]
    return None


@cache
def load(tag: str) -> Language:
    if tag == ENGLISH.tag:
        return ENGLISH
    catalog, locale = catalog_of(tag), locale_of(tag)
    messages = {key_of(it): forms_of(it) for it in catalog if is_translated(it)}
    symbols = {
        ".": get_decimal_symbol(locale),
        ",": get_group_symbol(locale),
        "%": locale.percent_formats[None].suffix[0] or "%",
    }
    changed = {ord(english): symbol for english, symbol in symbols.items() if symbol != english}
    return Language(tag, messages, c2py(catalog.plural_expr), changed)


@cache
def catalog_of(tag: str) -> Catalog:
    if tag == pseudo.TAG:
        return pseudo.stretch_catalog(catalog_of(next(iter(FILES))))
    with FILES[tag].open("rb") as file:
        return read_po(file)


@cache
def locale_of(tag: str) -> Locale:
    """English dates put the day first, as the docs do."""
    return Locale.parse(tag if tag in FILES else "en-GB", sep="-")


@cache
def name_of(tag: str) -> str:
    """A language's name in itself."""
    locale = locale_of(tag)
    name = Locale(locale.language, script=locale.script).display_name or tag
    return name[0].upper() + name[1:]


def is_translated(message: Message) -> bool:
    return bool(message.id) and not message.fuzzy and all(forms_of(message))


def key_of(message: Message) -> str:
    english = message.id if isinstance(message.id, str) else message.id[0]
    return message.context + CONTEXT_SEPARATOR + english if message.context else english


def forms_of(message: Message) -> tuple[str, ...]:
    forms = message.string or ""
    return (forms,) if isinstance(forms, str) else tuple(forms)
