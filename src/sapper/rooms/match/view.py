"""What a page sees of a match."""

from collections.abc import Sequence

from sapper.core.game import Result, Turn
from sapper.rooms.match.state import Match
from sapper.rooms.messages import MatchView, SeatView


def seat_views(match: Match) -> list[SeatView]:
    return [{"name": who.name, "computer": who.computer} for who in match.seats]


def match_view(
    match: Match,
    game: str,
    result: Result | None,
    turn: Turn | None,
    present: Sequence[bool],
    claim_at_ms: Sequence[int | None],
) -> MatchView:
    clock, terms, rematch = match.clock, match.terms, match.rematch
    return {
        "friends": match.friends,
        "open_seat": match.open_seat,
        "turn": turn.seat if turn else None,
        "present": present,
        "claim_seconds": terms.claim_seconds,
        "claim_at_ms": claim_at_ms,
        "clock": None
        if clock is None
        else {
            "seconds": terms.clock_seconds,
            "increment_seconds": terms.increment_seconds,
            "left_ms": clock.left_ms,
            "running": clock.running,
            "since_ms": clock.since_ms,
        },
        "result": {"winner": result.winner, "reason": result.reason} if result else None,
        "score": match.score(result),
        "can_call_off": match.can_call_off and result is None,
        "call_off_at_ms": match.call_off_at_ms(result),
        "rematch_offer": match.offer,
        "rematch_declined": match.declined_by,
        "rematch": {"id": rematch, "address": f"/{game}/{rematch}"} if rematch else None,
    }
