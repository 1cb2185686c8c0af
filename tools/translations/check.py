"""What is missing, stale or malformed in a catalogue."""

import re
from collections import Counter
from collections.abc import Iterator

from babel.messages import Catalog, Message

from sapper.translations import forms_of, is_translated, key_of

_VALUE = re.compile(r"\{[^{}]*\}")
_MARKUP = re.compile(r"<[^<>]*>|[<>]")


def faults(catalog: Catalog, source: Catalog) -> Iterator[str]:
    known = {key_of(message): message for message in catalog if message.id}
    for wanted in source:
        if not wanted.id:
            continue
        message = known.pop(key_of(wanted), None)
        if message is None or not is_translated(message):
            yield f"Not translated: {wanted.id!r}"
        elif message.id != wanted.id or _files(message) != _files(wanted):
            yield f"Changed or moved in the source: {wanted.id!r}"
        elif message.pluralizable and len(forms_of(message)) != catalog.num_plurals:
            yield f"Needs {catalog.num_plurals} plural forms: {wanted.id!r}"
        else:
            yield from _form_faults(message)
    for message in known.values():
        yield f"No longer in the source: {message.id!r}"


def _files(message: Message) -> set[str]:
    return {file for file, _ in message.locations}


def _form_faults(message: Message) -> Iterator[str]:
    english = message.id if isinstance(message.id, str) else message.id[-1]
    # A plural form may spell its count out, or give one that English leaves out.
    optional = {"{count}", "{count:,}"} if message.pluralizable else set()
    for form in forms_of(message):
        differences = set(_VALUE.findall(form)) ^ set(_VALUE.findall(english))
        if differences - optional or re.search("[{}]", _VALUE.sub("", form)):
            yield f"Has other values than {english!r}: {form!r}"
        if Counter(_MARKUP.findall(form)) != Counter(_MARKUP.findall(english)):
            yield f"Has other markup than {english!r}: {form!r}"
