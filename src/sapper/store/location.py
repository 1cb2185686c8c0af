"""Which database to use."""

from pathlib import Path

from platformdirs import user_data_path

from sapper.store.errors import StoreError

_SQLITE = "sqlite:///"


def sqlite_file(url: str | None) -> Path:
    """The file that a database URL names. With no URL, it is in the user's data folder."""
    if not url:
        return user_data_path("sapper", appauthor=False) / "sapper.db"
    name = url.removeprefix(_SQLITE)
    if name in (url, "", ":memory:"):
        # The URL is not quoted, because it may hold a password.
        raise StoreError(f"The database must be a file, given as {_SQLITE}path/to/file.db.")
    return Path(name).expanduser().resolve()
