"""What follows when a player joins, resigns, claims a win or answers the offer of a rematch."""

from sapper.core.game import IllegalMoveError, Result, Seat
from sapper.rooms.match import events as ev
from sapper.rooms.match.state import Match

CALLED_OFF = ev.Ended(None, "cancelled")


def join(match: Match, result: Result | None, player: str) -> ev.Joined:
    if match.open_seat is None:
        raise IllegalMoveError("Both seats are taken, but you can watch.", "seats_taken")
    if result:
        raise IllegalMoveError("This invitation was cancelled.", "invitation_cancelled")
    if match.seats_of(player):
        raise IllegalMoveError(
            "This is your own invitation. Your friend must accept it.", "own_invitation"
        )
    return ev.Joined(match.open_seat)


def resign(match: Match, seat: Seat) -> ev.Ended:
    if match.open_seat is not None:
        return CALLED_OFF
    return ev.Ended(1 - seat, "resigned")


def claim(match: Match, seat: Seat, claim_at_ms: int | None, at_ms: int) -> ev.Ended:
    if claim_at_ms is None or at_ms < claim_at_ms:
        raise IllegalMoveError(
            "A win can be claimed only from a friend who has been gone for {seconds} seconds.",
            "claim_too_early",
            seconds=match.terms.claim_seconds,
        )
    # Ruling: nobody loses by absence a game that never began.
    return CALLED_OFF if match.can_call_off else ev.Ended(seat, "absence")


def offer_rematch(match: Match, result: Result | None, seat: Seat, room: str) -> ev.Event:
    """`room` is the id that the next game gets, if this starts it."""
    if result is None:
        raise IllegalMoveError("This game must end before a rematch.", "game_not_over")
    if match.open_seat is not None:
        raise IllegalMoveError(
            "Nobody accepted this game, so there is nobody to play again.", "no_opponent"
        )
    if match.rematch:
        raise IllegalMoveError("The rematch has already begun.", "rematch_begun")
    if match.friends and match.offer != 1 - seat:
        return ev.RematchOffered(seat)
    return ev.RematchAgreed(room)


def decline_rematch(match: Match, seat: Seat) -> ev.RematchDropped:
    if match.offer is None:
        raise IllegalMoveError("No rematch is on offer.", "no_rematch_offer")
    return ev.RematchDropped(None if seat == match.offer else seat)
