"""Which database to use."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from sapper.store.errors import StoreError

if TYPE_CHECKING:
    from sqlalchemy import URL

_SQLITE = "sqlite:///"
_POSTGRESQL = ("postgresql", "postgres", "postgresql+psycopg")
_POSTGRESQL_FORM = "postgresql://user:password@host/name"
_SECRET = re.compile("password|secret|scram_", re.IGNORECASE)


def locate(url: str | None) -> "Path | URL":
    """An SQLite file or a PostgreSQL address. With no URL, the file in the user's data folder."""
    if not (url := (url or "").strip()):
        return user_data_path("sapper", appauthor=False) / "sapper.db"
    scheme, _, rest = url.partition("://")
    if scheme.lower() in _POSTGRESQL:
        return _postgresql(rest)
    name = url.removeprefix(_SQLITE)
    if name in (url, "", ":memory:"):
        # The URL is not quoted, because it may hold a password.
        raise StoreError(
            f"The database must be given as {_SQLITE}path/to/file.db or {_POSTGRESQL_FORM}."
        )
    return full_path(name)


def expanded(typed: str | Path) -> Path:
    """As a shell reads it: `~monday.db`, on which `Path.expanduser` raises, is a plain name."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def full_path(typed: str | Path) -> Path:
    return Path(os.path.realpath(expanded(typed)))  # `Path.resolve` raises on a loop of links.


def describe(place: "Path | URL") -> str:
    """Names a database for a message or a log, without its password."""
    if isinstance(place, Path):
        return str(place)
    bare = place.create("postgresql", place.username, None, place.host, place.port, place.database)
    return bare.render_as_string()


def spell(place: "Path | URL") -> str:
    """The address that `locate` reads as this place, with the word PASSWORD for each secret."""
    if isinstance(place, Path):
        return f"{_SQLITE}{place}"
    query = {
        key: "PASSWORD" if _SECRET.search(f"{key} {value}") else value
        for key, value in place.query.items()
    }
    password = "PASSWORD" if place.password else None
    parts = place.username, password, place.host, place.port, place.database, query
    return place.create("postgresql", *parts).render_as_string(hide_password=False)


def _postgresql(rest: str) -> "URL":
    from sqlalchemy import make_url
    from sqlalchemy.exc import ArgumentError

    try:
        url = make_url(f"postgresql+psycopg://{rest}")
    except (ArgumentError, ValueError):
        url = None
    # Part of a password with a bare @ would pass for the host, and so appear in messages.
    if url is None or rest.count("@") > 1:
        raise StoreError(
            f"A PostgreSQL address reads {_POSTGRESQL_FORM}, with any @ in the password as %40."
        )
    return url
