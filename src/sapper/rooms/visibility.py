"""The visibility rule: while a board can still be played, each person sees only their own squares.

A board is known by its key, so the rule also holds for a restart or an import of the same layout.
"""

from typing import Any, Literal

from sapper.core.game import IllegalMoveError, Message, Seat
from sapper.core.listing import Listing

Access = Literal["all", "own", "none"]


class Visibility:
    """Every view, shown event and observation of a room is made here."""

    def __init__(self, listing: Listing) -> None:
        self._rules, self._boards = listing.rules, listing.shared_boards
        self.secret_until_ms: int | None = None
        """None until the room has looked up its board."""

    def key_to_look_up(self, game: Any, now_ms: int) -> str | None:
        """A secret board is looked up again at each visit, since its round may have ended early."""
        if self._boards and (self.secret_until_ms is None or now_ms < self.secret_until_ms):
            return self._boards.key(game)
        return None

    def starts_ms(self, game: Any) -> int:
        """0 unless the game is part of a race or a day."""
        return self._boards.starts_ms(game) if self._boards else 0

    def next_change_ms(self, game: Any, now_ms: int) -> int | None:
        """When the passing of time next lets someone see more."""
        times = self.starts_ms(game), self.secret_until_ms or 0
        return min((at_ms for at_ms in times if at_ms > now_ms), default=None)

    def access(self, game: Any, seat: Seat | None, now_ms: int) -> Access:
        if self._boards is None:
            return "all"
        if now_ms < self._boards.starts_ms(game):
            return "none"
        if not self._is_secret(game, now_ms):
            return "all"
        return "none" if seat is None else "all" if self._boards.knows_board(game) else "own"

    def require_all(self, game: Any, seat: Seat | None, now_ms: int) -> None:
        """For whatever needs the whole board: a replay, review, export, restart or advice."""
        if self.access(game, seat, now_ms) != "all":
            raise IllegalMoveError(
                "Others can still play this board. Try again when its round or day is over.",
                "board_in_play",
            )

    def view(self, game: Any, seat: Seat | None, now_ms: int) -> Message:
        return self._rules.view(self._concealed(game, self.access(game, seat, now_ms)), seat)

    def observe(self, game: Any, seat: Seat | None, now_ms: int) -> object:
        return self._rules.observe(self._concealed(game, self.access(game, seat, now_ms)), seat)

    def show(self, after: Any, event: Any, seat: Seat | None, now_ms: int) -> Message | None:
        if (access := self.access(after, seat, now_ms)) == "none":
            return None
        return self._rules.show(self._concealed(after, access), event, seat)

    def _is_secret(self, game: Any, now_ms: int) -> bool:
        """A board that could be shared counts as secret until it has been looked up."""
        if self.secret_until_ms is None:
            return self.key_to_look_up(game, now_ms) is not None
        return now_ms < self.secret_until_ms

    def _concealed(self, game: Any, access: Access) -> Any:
        if self._boards and access != "all":
            return self._boards.conceal(game, access == "own")
        return game
