"""A reader's refusal is a clause, so that it can follow a file's name or stand alone."""

from sapper.core.i18n import ENGLISH, LANGUAGE


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def as_clause(sentence: str) -> str:
    """Only English is lowered, since another language's first word may be a capitalised noun."""
    return sentence[0].lower() + sentence[1:] if LANGUAGE.get() is ENGLISH else sentence
