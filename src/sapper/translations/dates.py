"""Dates in the current language."""

from datetime import date

from babel.dates import format_skeleton

from sapper.core.i18n import LANGUAGE
from sapper.translations import locale_of


def format_date(day: date | str, skeleton: str = "yMMMd") -> str:
    """The skeleton names the fields in CLDR's letters, and the locale orders them."""
    day = date.fromisoformat(day) if isinstance(day, str) else day
    locale = locale_of(LANGUAGE.get().tag)
    return format_skeleton(skeleton, day, locale=locale)
