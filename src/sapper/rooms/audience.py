"""The visitors of a room, and what each of them is told."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from sapper.core.game import Json, Seat
from sapper.rooms import match
from sapper.rooms.clock import now_ms
from sapper.rooms.presence import Presence
from sapper.store.queries import log

if TYPE_CHECKING:
    from sapper.rooms.room import Room
    from sapper.store.queries.presence import PresenceSnapshot


@dataclass(frozen=True, slots=True, eq=False)
class Visitor:
    player: str | None
    send: Callable[[Json], None]


class Audience:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self._visitors: set[Visitor] = set()
        self._presence = Presence()

    def __bool__(self) -> bool:
        return bool(self._visitors)

    def admit(self, visitor: Visitor) -> None:
        if visitor.player:
            self._presence.arrive(visitor.player)
            self._tell_presence(visitor.player)
        self._visitors.add(visitor)
        visitor.send(self._snapshot(visitor.player))

    def dismiss(self, visitor: Visitor) -> None:
        self._visitors.discard(visitor)
        if visitor.player:
            self._presence.depart(visitor.player)
            self._tell_presence(visitor.player)

    def observe(self, sighting: "PresenceSnapshot") -> None:
        before, self._presence.sighting = self._presence.sighting, sighting
        if before is None or replace(before, mine=sighting.mine) != sighting:
            self._tell_standing()

    def seats_here(self) -> frozenset[Seat]:
        """The seats that are connected to this process."""
        seats = enumerate(self._room.match.seats)
        return frozenset(seat for seat, who in seats if self._presence.is_here(who.player))

    def is_stored_as_here(self) -> bool:
        """Whether other processes still take some seat to be connected to this one."""
        return bool(self._presence.sighting and self._presence.sighting.mine)

    def tell_begun(self, at_ms: int) -> None:
        """The open seat is taken. Time away while it was open is held against nobody."""
        self._presence.begin(at_ms)
        for visitor in self._visitors:
            visitor.send(self._snapshot(visitor.player))

    def tell(self, entry: log.Entry, played: Sequence[tuple[Any, Any]]) -> None:
        """`played` holds the game's own events, each behind the state that it led to."""
        room = self._room
        for visitor in self._visitors:
            seat = room.viewpoint(visitor.player)
            shown = [room.listing.rules.show(state, event, seat) for state, event in played]
            update = {"type": "update", "seq": entry.seq, "events": list(filter(None, shown))}
            if entry.seat in room.seats_of(visitor.player):
                update["id"] = entry.command_id
            visitor.send(update | self._standing())

    def is_present(self, seat: Seat) -> bool:
        who = self._room.match.seats[seat]
        return bool(who.computer) or self._presence.is_anywhere(seat, who.player)

    def claim_at_ms(self, against: Seat, now: int) -> int | None:
        current = self._room.match
        since_ms = self._presence.gone_since_ms(against, current.seats[against].player, now)
        if since_ms is None or not current.friends or self._room.turn is None:
            return None
        return since_ms + current.terms.claim_seconds * 1000

    def _tell_presence(self, player: str) -> None:
        if self._room.match.friends and self._room.seats_of(player):
            self._tell_standing()

    def _tell_standing(self) -> None:
        for visitor in self._visitors:
            visitor.send({"type": "match", **self._standing()})

    def _snapshot(self, player: str | None) -> Json:
        room = self._room
        return {
            "type": "snapshot",
            "seq": room.seq,
            "seats": [{"name": who.name, "computer": who.computer} for who in room.match.seats],
            "yours": room.seats_of(player),
            "view": room.view(player),
            **self._standing(),
        }

    def _standing(self) -> Json:
        room, now = self._room, now_ms()
        if room.listing.seats == 1:
            return {"now_ms": now, "match": None}
        turn, rematch = room.turn, room.match.rematch
        present = [self.is_present(seat) for seat in match.SEATS]
        seen = match.view(room.match, room.result, turn.seat if turn else None, present)
        seen["claim_at_ms"] = [self.claim_at_ms(seat, now) for seat in match.SEATS]
        seen["rematch"] = rematch and {"id": rematch, "address": f"/{room.header.game}/{rematch}"}
        return {"now_ms": now, "match": seen}
