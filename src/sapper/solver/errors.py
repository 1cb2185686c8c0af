from sapper.core.grid import Square
from sapper.core.i18n import msgid, tr
from sapper.core.scores import CodedReason, coded

NO_LAYOUT_WORDING = {
    "no_room": msgid(
        "A no-guess board starts with an opening, and at row {row}, column {column} "
        "the mines leave no room for one."
    ),
    "timeout": msgid(
        "No {width}×{height}/{mines} board that needs no guess was found in {seconds:g} seconds."
    ),
    "no_easy": msgid("No easy {width}×{height}/{mines} board was found in {seconds:g} seconds."),
    "no_medium": msgid(
        "No medium {width}×{height}/{mines} board was found in {seconds:g} seconds."
    ),
    "no_hard": msgid("No hard {width}×{height}/{mines} board was found in {seconds:g} seconds."),
    "other": "{text}",  # A stored sentence that the migration to codes did not recognise.
}


class ImpossibleError(ValueError):
    """No layout fits the position. `square` is a number that cannot be met, if one is to blame."""

    def __init__(self, reason: str, square: Square | None = None) -> None:
        super().__init__(reason)
        self.square = square


class TooHardError(ValueError):
    """Counting the position exactly would pass the work budget."""


class NoLayoutError(ValueError):
    """No layout that needs no guess was found. The message is shown to the player."""

    reason: CodedReason

    @classmethod
    def because(cls, code: str, **arguments: float) -> "NoLayoutError":
        error = cls(tr(NO_LAYOUT_WORDING[code], **arguments))
        error.reason = coded(code, **arguments)
        return error
