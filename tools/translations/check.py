"""What is missing, stale or malformed in a catalogue."""

import re
from collections import Counter
from collections.abc import Iterator

from babel.messages import Catalog, Message

from sapper.translations import forms_of, is_translated, key_of

_VALUE = re.compile(r"\{[^{}]*\}")
_MARKUP = re.compile(r"</?[a-z][^<>]*>|[<>]")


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
    originals = (message.id,) if isinstance(message.id, str) else message.id
    values = [set(_VALUE.findall(original)) for original in originals]
    # A plural form may name what either English form names, and may spell its count out.
    counts = {"{count}", "{count:,}"} if message.pluralizable else set()
    needed, allowed = set.intersection(*values) - counts, counts.union(*values)
    english = originals[-1]
    for form in forms_of(message):
        has_stray_brace = re.search("[{}]", _VALUE.sub("", form))
        if has_stray_brace or not needed <= set(_VALUE.findall(form)) <= allowed:
            yield f"Has other values than {english!r}: {form!r}"
        if Counter(_MARKUP.findall(form)) != Counter(_MARKUP.findall(english)):
            yield f"Has other markup than {english!r}: {form!r}"
