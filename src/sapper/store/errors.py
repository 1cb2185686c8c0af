class StoreError(Exception):
    """The database cannot be used. The message says why."""


class UnavailableError(StoreError):
    """The database is out of reach for now. A write may or may not have been committed."""


class NoSuchRoomError(LookupError):
    def __init__(self) -> None:
        super().__init__("There is no game at this address.")


class ConflictError(Exception):
    """Another writer took the same key first."""
