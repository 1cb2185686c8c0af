"""A room without I/O. It folds a log, and decides what follows from a command or from the time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from sapper.core.game import BackgroundTask, Duel, IllegalMoveError, Json, Result, Seat, Turn
from sapper.core.listing import Listing
from sapper.core.room_log import Entry, Header, Occupant
from sapper.rooms.match import clocks, rules
from sapper.rooms.match import events as ev
from sapper.rooms.match.state import Match
from sapper.rooms.request import Request
from sapper.rooms.visibility import Visibility

Decision = tuple[Seat, list[Any]]
"""The seat that acts, and the events that follow."""


@dataclass(slots=True)
class Step:
    """An entry, decoded and worked out. It changes nothing until `RoomState.apply` gets it."""

    entry: Entry
    match_events: list[ev.Event]
    played: list[tuple[Any, Any]]
    """Each of the game's own events, as (the state after it, the event)."""
    game: Any
    """The game's state after the whole entry."""

    @property
    def fills_seat(self) -> bool:
        return bool(self.match_events) and isinstance(self.match_events[0], ev.Joined)


class RoomState:
    def __init__(self, listing: Listing, header: Header, entries: Iterable[Entry] = ()) -> None:
        self.listing, self.header = listing, header
        self.game: Any = None
        self.match = Match(header.seats)
        self.visibility = Visibility(listing)
        self.seq = -1
        self.deleted = False
        self.begun_ms = 0
        """When the room was made, or when a friend took its open seat."""
        self.latest_ms = 0
        """The time of the latest entry after the first."""
        self.command_ids: set[str | None] = set()
        self._rules = listing.rules
        self._scored = False
        for _ in self.fold(entries):
            pass

    @property
    def address(self) -> str:
        return f"/{self.header.game}/{self.header.id}"

    @property
    def result(self) -> Result | None:
        """How the game ended, by its rules or otherwise. None while it can go on."""
        return self.match.ending or self._rules.result(self.game)

    @property
    def turn(self) -> Turn | None:
        if self.match.open_seat is not None or self.match.ending:
            return None
        turn = self._rules.waiting(self.game)
        return turn if isinstance(turn, Turn) else None

    @property
    def background_task(self) -> BackgroundTask | None:
        task = self._rules.waiting(self.game)
        return task if isinstance(task, BackgroundTask) else None

    @property
    def timeout_ms(self) -> int | None:
        """When the game ends unless somebody moves: a clock runs out, or it is called off."""
        if self.match.clock is None:
            return None
        return self.match.deadline_ms or self.match.call_off_at_ms(self.result)

    # Folding

    def fold(self, entries: Iterable[Entry]) -> Iterator[Step]:
        """Applies stored entries one at a time, and yields each when it has been applied."""
        for entry in entries:
            events = [ev.from_stored(event, self.listing.events) for event in entry.events]
            self.apply(step := self._step(entry, events))
            yield step

    def prepare(
        self,
        events: Sequence[Any],
        at_ms: int,
        seat: Seat | None = None,
        command_id: str | None = None,
    ) -> Step:
        """The next entry, to be stored before it is applied."""
        stored = [ev.to_stored(event) for event in events]
        return self._step(Entry(self.seq + 1, at_ms, stored, seat, command_id), events)

    def apply(self, step: Step) -> None:
        entry = step.entry
        turn = self.turn if entry.seq and self.match.can_call_off else None
        self.game, self.seq = step.game, entry.seq
        if entry.seq:
            self.latest_ms = max(self.latest_ms, entry.at_ms)
        if not entry.seq or step.fills_seat:
            self.begun_ms = entry.at_ms
        self.command_ids.add(entry.command_id)
        for event in step.match_events:
            self.match = self.match.after(event)
        if self.match.can_call_off:
            mover = entry.seat if turn and not turn.automatic and not self.match.ending else None
            self.match = self.match.after_early_entry(mover, _idle_since_ms(step))

    def set_seats(self, seats: tuple[Occupant, ...]) -> None:
        """The log does not say who holds a seat, so this comes from the stored seats."""
        self.header = replace(self.header, seats=seats)
        self.match = replace(self.match, seats=seats)

    def mark_deleted(self) -> None:
        self.deleted, self.match = True, replace(self.match, clock=None, offer=None)

    def result_after(self, step: Step) -> Result | None:
        for event in step.match_events:
            if isinstance(event, ev.Ended):
                return Result(event.winner, event.reason)
        return self._rules.result(step.game)

    def starts_to_count(self, step: Step) -> bool:
        """Whether this step gives a solo game its first score, and so a place in the history."""
        if self._scored or (score := self.listing.score) is None:
            return False
        self._scored = bool(score(self.game))
        return not self._scored and bool(score(step.game))

    # Deciding

    def read_command(self, data: Json) -> Any:
        if self.listing.seats > 1 and data.get("kind") in tuple(ev.COMMANDS.classes):
            return ev.COMMANDS.decode(data)
        return self.listing.commands.decode(data)

    def decide_move(self, seats: Sequence[Seat], request: Request) -> Decision:
        turn, at_ms = self._turn_to_take(seats, request.turn), request.at_ms
        events = self._rules.decide(self.game, turn.seat, request.command, at_ms)
        if self.match.clock:
            waiting = self._rules.waiting(reduce(self._rules.apply, events, self.game))
            following = waiting.seat if isinstance(waiting, Turn) else None
            events = [*events, clocks.after_move(self.match, turn, following, at_ms)]
        return turn.seat, events

    def decide_match_command(
        self,
        seats: Sequence[Seat],
        request: Request,
        claim_at_ms: Sequence[int | None],
        now_ms: int,
        rematch_id: str,
    ) -> Decision:
        """These need no turn. `claim_at_ms` says from when each seat can lose by absence."""
        command, match = request.command, self.match
        seat = self.turn.seat if self.turn and self.turn.seat in seats else seats[0]
        if isinstance(command, ev.OfferRematch):
            return seat, [rules.offer_rematch(match, self.result, seat, rematch_id)]
        if isinstance(command, ev.DeclineRematch):
            return seat, [rules.decline_rematch(match, seat)]
        if self.result:
            raise IllegalMoveError("This game is over.", "game_over")
        if isinstance(command, ev.ClaimWin):
            ended = rules.claim(match, seat, claim_at_ms[1 - seat], now_ms)
        elif command.seat in (None, *seats):
            seat = seat if command.seat is None else command.seat
            ended = rules.resign(match, seat)
        else:
            raise IllegalMoveError("You can resign only your own seat.", "not_your_seat")
        return seat, self._ending(ended, request.at_ms)

    def decide_timeout(self, at_ms: int) -> list[Any]:
        """The events that end the game once `timeout_ms` has passed."""
        assert self.match.clock is not None
        running = self.match.clock.running
        ended = rules.CALLED_OFF if running is None else ev.Ended(1 - running, "time")
        return self._ending(ended, at_ms)

    def rematch_events(self, secret: bytes) -> Sequence[Any]:
        """The first events of the next game, in which the seats are swapped."""
        assert isinstance(self._rules, Duel)
        people = [seat for seat, who in enumerate(self.match.seats[::-1]) if not who.computer]
        return self._rules.rematch(self.game, secret, people)

    def _ending(self, ended: ev.Ended, at_ms: int) -> list[Any]:
        """The events by which a match ends otherwise than by its rules."""
        assert isinstance(self._rules, Duel)
        forfeit = [] if ended.winner is None else self._rules.forfeit(self.game, 1 - ended.winner)
        stop = [clocks.stopped(self.match.clock, at_ms)] if self.match.clock else []
        return [*forfeit, ended, *stop]

    def _turn_to_take(self, seats: Sequence[Seat], quoted: int | None) -> Turn:
        if (turn := self.turn) is None:
            if self.result:
                raise IllegalMoveError("This game is over.", "game_over")
            raise IllegalMoveError("The game begins when your friend takes the seat.", "not_begun")
        if turn.seat not in seats:
            raise IllegalMoveError("It is not your turn.", "not_your_turn")
        if turn.number is not None and quoted is None:
            raise IllegalMoveError(
                "A move in this game must carry the turn number.", "turn_number_missing"
            )
        if turn.number is not None and quoted != turn.number:
            raise IllegalMoveError("The game has moved on since that move was made.", "stale_turn")
        return turn

    def _step(self, entry: Entry, events: Sequence[Any]) -> Step:
        match_events, played, game = [], [], self.game
        for event in events:
            if isinstance(event, ev.Event):
                match_events.append(event)
            else:
                game = self._rules.begin(event) if game is None else self._rules.apply(game, event)
                played.append((game, event))
        return Step(entry, match_events, played, game)


def _idle_since_ms(step: Step) -> int:
    """Each entry restarts the wait for a first move, except one that gives back an outage."""
    match step.entry.seat, step.match_events:
        case None, [ev.Clock(since_ms=since_ms)]:
            return since_ms
    return step.entry.at_ms
