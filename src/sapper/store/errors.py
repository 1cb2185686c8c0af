class StoreError(Exception):
    """The database cannot be used. The message says why."""


class UnavailableError(StoreError):
    """The database is out of reach for now. A write may or may not have been committed."""


class ConflictError(Exception):
    """Another writer took the same key first."""
