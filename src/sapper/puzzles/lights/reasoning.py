"""The steps that a person takes, from the plainest to the hardest."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from sapper.puzzles.lights.board import Board, Position, bits
from sapper.puzzles.puzzle import Difficulty

SHORT_CHAIN = 3
"""The most easy steps that a hard puzzle puts between a supposition and its contradiction."""


class Rule(Enum):
    # Easy steps.
    FULL = auto()
    JUST_ENOUGH = auto()
    ONLY_SOURCE = auto()
    # Medium steps.
    WOULD_STARVE = auto()
    WOULD_DARKEN = auto()
    PAIR = auto()
    # Contradictions, with which a hard step ends.
    TOO_MANY = auto()
    TOO_FEW = auto()
    UNLIT = auto()


class Finding(NamedTuple):
    """What follows from the clue at a place. If nothing does, the clue is contradicted."""

    rule: Rule
    clue: int
    lamps: int = 0
    ruled_out: int = 0
    partner: int = 0
    """The place of a pair's second number."""


class Refutation(NamedTuple):
    """A supposition about one square, and the findings that lead from it to a contradiction."""

    place: int
    supposed_lamp: bool
    chain: list[Finding]

    @property
    def follows(self) -> tuple[int, int]:
        """Lamps, and squares ruled out."""
        return (0, 1 << self.place) if self.supposed_lamp else (1 << self.place, 0)


Trail = list[tuple[Finding, int]]
"""Findings in order, each with the squares that it closed to lamps."""


class Reasoner:
    def __init__(self, board: Board) -> None:
        self.board = board

    def easy(self, position: Position, clue: int) -> Finding | None:
        """What one number or one dark square says by itself."""
        board = self.board
        room = board.scope[clue] & position.free
        if board.white >> clue & 1:
            if room & room - 1 or not position.dark >> clue & 1:
                return None
            return Finding(Rule.ONLY_SOURCE, clue, room) if room else Finding(Rule.UNLIT, clue)
        lacking = board.lacking(position, clue)
        if lacking < 0:
            return Finding(Rule.TOO_MANY, clue)
        if lacking == 0:
            return Finding(Rule.FULL, clue, 0, room) if room else None
        spare = room.bit_count() - lacking
        if spare > 0:
            return None
        return Finding(Rule.TOO_FEW, clue) if spare else Finding(Rule.JUST_ENOUGH, clue, room)

    def medium(self, position: Position) -> Iterator[Finding]:
        """The medium steps of a position that has no easy one."""
        board, scope, free = self.board, self.board.scope, position.free
        unmet = [number for number in bits(board.numbered) if scope[number] & free]
        for number in unmet:
            room = scope[number] & free
            if room.bit_count() == board.lacking(position, number) + 1:
                for one, other in combinations(bits(room), 2):
                    if corner := scope[one] & scope[other] & free:
                        yield Finding(Rule.WOULD_STARVE, number, 0, corner)
        for dark in bits(position.dark):
            blockers = free & ~scope[dark]
            for source in bits(scope[dark] & free):
                blockers &= scope[source]
                if not blockers:
                    break
            else:
                yield Finding(Rule.WOULD_DARKEN, dark, 0, blockers)
        for number in unmet:
            room = scope[number] & free
            for partner in bits(self.watching(room) & board.numbered & ~(1 << number)):
                own, theirs = room & ~scope[partner], scope[partner] & free & ~room
                excess = board.lacking(position, number) - board.lacking(position, partner)
                if own | theirs and excess == own.bit_count():
                    yield Finding(Rule.PAIR, number, own, theirs, partner)

    def refute(self, position: Position, place: int, rounds: int) -> Refutation | None:
        """Supposes a lamp on a square, then none, and follows easy steps for so many rounds."""
        for lamp, none in ((1 << place, 0), (0, 1 << place)):
            trail: Trail = []
            supposed = self.board.after(position, lamp, none)
            if self.propagate(supposed, position.free & ~supposed.free, rounds, trail) is None:
                return Refutation(place, bool(lamp), self._needed(trail))
        return None

    def propagate(
        self, position: Position, changed: int, rounds: int = -1, trail: Trail | None = None
    ) -> Position | None:
        """Takes the easy steps that follow from changed squares. None at a contradiction."""
        board = self.board
        while changed and rounds:
            rounds -= 1
            before = position.free
            for clue in bits(self.watching(changed) & (position.dark | board.numbered)):
                if finding := self.easy(position, clue):
                    free = position.free
                    position = board.after(position, finding.lamps, finding.ruled_out)
                    if trail is not None:
                        trail.append((finding, free & ~position.free & ~finding.lamps))
                    if free == position.free:
                        return None
            changed = before & ~position.free
        return position

    def deduce(self, difficulty: Difficulty, goal: int = -1) -> Position | None:
        """Goes as far as these steps lead, or until the squares of the goal are decided."""
        position = self.propagate(self.board.start, self.board.white)
        while position and position.free & goal and difficulty != "easy":
            before = position
            lamps = ruled_out = 0
            for finding in self.medium(position):
                lamps |= finding.lamps
                ruled_out |= finding.ruled_out
            position = self.take(position, lamps, ruled_out)
            if position == before and difficulty == "hard":
                position = self._suppose_each(before, goal)
            if position == before:
                break
        return position

    def take(self, position: Position, lamps: int, ruled_out: int) -> Position | None:
        """Writes these marks and takes the easy steps that follow. None at a contradiction."""
        if lamps & ruled_out or any(self.board.scope[at] & lamps != 1 << at for at in bits(lamps)):
            return None
        after = self.board.after(position, lamps, ruled_out)
        return self.propagate(after, position.free & ~after.free)

    def watching(self, squares: int) -> int:
        """The clues that have any of these squares in their scope."""
        clues, watchers = 0, self.board.watchers
        for place in bits(squares):
            clues |= watchers[place]
        return clues

    def _suppose_each(self, position: Position, goal: int) -> Position | None:
        for place in bits(position.free):
            if not position.free & goal:
                break
            found = position.free >> place & 1 and self.refute(position, place, SHORT_CHAIN + 1)
            if isinstance(found, Refutation) and len(found.chain) <= SHORT_CHAIN + 1:
                after = self.take(position, *found.follows)
                if after is None:
                    return None
                position = after
        return position

    def _needed(self, trail: Trail) -> list[Finding]:
        """Leaves out the findings on which the final contradiction does not rest."""
        chain: list[Finding] = []
        lamps_used = closed_used = 0
        for finding, closed in reversed(trail):
            if not chain or finding.lamps & lamps_used or closed & closed_used:
                chain.append(finding)
                if finding.rule in (Rule.FULL, Rule.TOO_MANY):
                    lamps_used |= self.board.scope[finding.clue]
                else:
                    closed_used |= self.board.scope[finding.clue]
        return chain[::-1]
