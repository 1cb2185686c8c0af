from sapper.core.i18n import msgid, tr


class StoreError(Exception):
    """The database cannot be used. The message says why, in English for the host's log.

    One error may fail the writes of several players, so each answer translates it for itself.
    """

    def __init__(self, sentence: str, **clauses: str) -> None:
        super().__init__(sentence.format(**clauses) if clauses else sentence)
        self._sentence, self._clauses = sentence, clauses

    def translated(self) -> str:
        return tr(self._sentence, **{name: tr(it) for name, it in self._clauses.items()})


class UnavailableError(StoreError):
    """The database is out of reach for now. A write may or may not have been committed."""


class NoSuchRoomError(LookupError):
    def __init__(self) -> None:
        super().__init__(msgid("There is no game at this address."))

    def translated(self) -> str:
        return tr(str(self))


class ConflictError(Exception):
    """Another writer took the same key first."""
