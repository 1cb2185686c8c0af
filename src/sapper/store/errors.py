class StoreError(Exception):
    """The database cannot be used. The message says why."""


class ConflictError(Exception):
    """Another writer took the same key first."""
