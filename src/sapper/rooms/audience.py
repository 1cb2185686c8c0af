"""The visitors of a room, and the messages that each of them is sent."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from sapper.core.game import Seat
from sapper.core.i18n import LANGUAGE, Language, use_language
from sapper.core.room_log import PresenceSnapshot
from sapper.rooms.clock import now_ms
from sapper.rooms.match.state import SEATS
from sapper.rooms.match.view import match_view, seat_views
from sapper.rooms.messages import MatchView, ServerMessage, Snapshot, Update
from sapper.rooms.presence import Presence
from sapper.rooms.state import RoomState, Step


@dataclass(frozen=True, slots=True, eq=False)
class Visitor:
    player: str | None
    send: Callable[[ServerMessage], None]
    language: Language = field(default_factory=LANGUAGE.get)
    """A view is made in it, whoever's move caused the view."""


class Audience:
    def __init__(self, state: RoomState) -> None:
        self._state = state
        self._visitors: set[Visitor] = set()
        self._presence = Presence(state.begun_ms)

    def __bool__(self) -> bool:
        return bool(self._visitors)

    def add(self, visitor: Visitor) -> None:
        if visitor.player:
            self._presence.arrive(visitor.player)
            self._send_presence(visitor.player)
        self._visitors.add(visitor)
        visitor.send(self._snapshot(visitor.player))

    def remove(self, visitor: Visitor) -> None:
        self._visitors.discard(visitor)
        if visitor.player:
            self._presence.depart(visitor.player)
            self._send_presence(visitor.player)

    def set_stored_presence(self, stored: PresenceSnapshot) -> None:
        before, self._presence.stored = self._presence.stored, stored
        if before is None or replace(before, mine=stored.mine) != stored:
            self._send_match()

    def seats_here(self) -> frozenset[Seat]:
        """The seats that are connected to this process."""
        seats = enumerate(self._state.match.seats)
        return frozenset(seat for seat, who in seats if self._presence.is_here(who.player))

    def is_stored_as_here(self) -> bool:
        """Whether other processes still take some seat to be connected to this one."""
        return bool(self._presence.stored and self._presence.stored.mine)

    def is_present(self, seat: Seat) -> bool:
        who = self._state.match.seats[seat]
        return bool(who.computer) or self._presence.is_anywhere(seat, who.player)

    def claim_at_ms(self, now: int) -> list[int | None]:
        """For each seat that is away, the time from which a win can be claimed against it."""
        match = self._state.match
        gone = [self._presence.gone_since_ms(it, match.seats[it].player, now) for it in SEATS]
        if gone == [None, None] or not match.friends or self._state.turn is None:
            return [None, None]
        return [None if ms is None else ms + match.terms.claim_seconds * 1000 for ms in gone]

    def send_begun(self) -> None:
        """The open seat is taken. Time away while it was open is held against nobody."""
        self._presence.begin(self._state.begun_ms)
        self.send_snapshots()

    def send_snapshots(self) -> None:
        for visitor in self._visitors:
            with use_language(visitor.language):
                visitor.send(self._snapshot(visitor.player))

    def send_update(self, step: Step) -> None:
        show, entry = self._state.visibility.show, step.entry
        for visitor in self._visitors:
            seats, now = self._state.match.seats_of(visitor.player), now_ms()
            seat = seats[0] if seats else None
            with use_language(visitor.language):
                shown = [show(game, event, seat, now) for game, event in step.played]
            update: Update = {
                "type": "update",
                "seq": entry.seq,
                "events": list(filter(None, shown)),
                "now_ms": now,
                "match": self._match_view(now),
            }
            if entry.seat in seats:
                update["id"] = entry.command_id
            visitor.send(update)

    def _send_presence(self, player: str) -> None:
        if self._state.match.friends and self._state.match.seats_of(player):
            self._send_match()

    def _send_match(self) -> None:
        now = now_ms()
        for visitor in self._visitors:
            visitor.send({"type": "match", "now_ms": now, "match": self._match_view(now)})

    def _snapshot(self, player: str | None) -> Snapshot:
        state, now = self._state, now_ms()
        return {
            "type": "snapshot",
            "seq": state.seq,
            "seats": seat_views(state.match),
            "yours": state.match.seats_of(player),
            "view": state.visibility.view(state.game, state.match.viewpoint(player), now),
            "now_ms": now,
            "match": self._match_view(now),
        }

    def _match_view(self, now: int) -> MatchView | None:
        state = self._state
        if state.listing.seats == 1:
            return None
        present = [self.is_present(seat) for seat in SEATS]
        return match_view(
            state.match, state.header.game, state.result, state.turn, present, self.claim_at_ms(now)
        )
