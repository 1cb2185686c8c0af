"""Turns English messages into the language of whoever is being answered.

The language is a context variable, so rules and solvers need no argument for it, and the library
and the command line stay in English. docs/programmers/translations.md has the conventions.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from string import Formatter
from typing import Any

CONTEXT_SEPARATOR = "\x04"
"""As in gettext, it joins a context to its message."""


@dataclass(frozen=True, eq=False)
class Language(Formatter):
    tag: str = "en"
    """As in `<html lang>`."""
    messages: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Each message's plural forms, or its only form, by its English singular."""
    plural: Callable[[int], int] = lambda count: count != 1
    number_symbols: Mapping[int, str] = field(default_factory=dict)
    """A table for `str.translate`, from the English point, comma and percent sign."""

    def format_field(self, value: Any, format_spec: str) -> str:
        text = format(value, format_spec)
        return text.translate(self.number_symbols) if isinstance(value, int | float) else text


ENGLISH = Language()
LANGUAGE: ContextVar[Language] = ContextVar("language", default=ENGLISH)


@contextmanager
def use_language(language: Language) -> Iterator[None]:
    token = LANGUAGE.set(language)
    try:
        yield
    finally:
        LANGUAGE.reset(token)


def msgid(message: str) -> str:
    """Marks a constant for the catalogue, and returns it as it is, for a later `tr`."""
    return message


def tr(message: str, /, **values: object) -> str:
    """Translates a message, and fills in the values that it names in braces."""
    forms = LANGUAGE.get().messages.get(message)
    return fill_in(forms[0] if forms else message, values)


def trp(context: str, message: str, /, **values: object) -> str:
    """As `tr`, for English words with several meanings. Only translators see the context."""
    forms = LANGUAGE.get().messages.get(context + CONTEXT_SEPARATOR + message)
    return fill_in(forms[0] if forms else message, values)


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """As `tr`, in the plural form that fits `count`. The message can name it as `{count}`."""
    return fill_in(plural_form(one, many, count), {"count": count, **values})


def plural_form(one: str, many: str, count: int) -> str:
    language = LANGUAGE.get()
    if forms := language.messages.get(one):
        return forms[language.plural(count)]
    return one if count == 1 else many


def format_number(value: float, spec: str = ",") -> str:
    """As `format`, with the language's own separators."""
    return LANGUAGE.get().format_field(value, spec)


def join_list(items: list[str]) -> str:
    """As "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    first = trp("between the items of a list", ", ").join(items[:-1])
    return trp("the end of a list", "{items} and {last}", items=first, last=items[-1])


def fill_in(message: str, values: Mapping[str, object]) -> str:
    """Puts values into a message that is already translated."""
    if not values:
        return message
    language = LANGUAGE.get()
    # `format_map` is several times quicker, and an English proof has many sentences.
    if not language.number_symbols:
        return message.format_map(values)
    return language.vformat(message, (), values)
