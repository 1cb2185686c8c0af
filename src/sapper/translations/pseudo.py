"""A made-up language that shows which text is left out of the catalogue, or has no room to grow."""

import re

from babel.messages import Catalog

TAG = "en-XA"
OPEN, CLOSE = "⟦", "⟧"
GROWTH = 0.3

_ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áƀçðéƒĝĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞɊŔŠŢÚṼŴẊÝŽ",
)
_WORD_OR_MARKUP = re.compile(r"\{[^}]*\}|</?[a-z][^>]*>|&\w+;|([A-Za-z]+)")


def stretch(message: str) -> str:
    """Accents and lengthens each word, and leaves values and markup alone."""

    def stretch_word(found: re.Match[str]) -> str:
        if not (word := found[1]):
            return found[0]
        return (word + word[-1] * round(len(word) * GROWTH)).translate(_ACCENTED)

    return OPEN + _WORD_OR_MARKUP.sub(stretch_word, message) + CLOSE


def stretch_catalog(source: Catalog) -> Catalog:
    """Only a message that is in a real catalogue is stretched, so any other stays English."""
    catalog = Catalog("en")
    for message in source:
        if english := message.id:
            text = stretch(english) if isinstance(english, str) else tuple(map(stretch, english))
            catalog.add(english, text, message.locations, context=message.context)
    return catalog
