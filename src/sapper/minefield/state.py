"""The state of a Minefield game, and how each event changes it."""

from dataclasses import dataclass
from typing import Literal, assert_never

from sapper.core.grid import Square
from sapper.minefield import events as ev
from sapper.minefield.position import (
    LENGTH,
    SIDES,
    Move,
    Position,
    Side,
    moved,
    revised,
    team,
    with_team,
)


@dataclass(frozen=True)
class State:
    secret: bytes
    position: Position
    faces: tuple[int, ...] = ()
    """The three movement dice in their slots, set aside or not."""
    active: tuple[int, ...] = ()
    """The slots of the active dice."""
    rerolled: int | None = None
    moved_this_turn: bool = False
    detonator: int | None = None
    craters: tuple[Square, ...] = ()
    round: int = 1
    rolls: int = 0
    """How many dice have been rolled. It is also the index of the next roll."""
    winner: Side | None = None
    history: tuple[ev.Event, ...] = ()
    stirs: tuple[str, ...] = ()
    """The random values that the players have sent, to be mixed into the secret."""
    stirs_wanted: Literal[0, 1, 2] = 0
    inherited: int = 0
    """How many events of the history come from the game that this one is played on from."""
    tutorial: bool = False

    @property
    def stirs_due(self) -> int:
        return self.stirs_wanted - len(self.stirs)

    @property
    def to_act(self) -> Side:
        return SIDES[len(self.stirs)] if self.stirs_due else self.position.turn


def changed(state: State, **fields: object) -> State:
    """`dataclasses.replace` without running `__init__`, which would take most of a move's time."""
    twin = object.__new__(State)
    twin.__dict__.update(state.__dict__, **fields)
    return twin


def begin(event: ev.Event) -> State:
    assert isinstance(event, ev.Started)
    position = Position(board=(), goal=event.goal)
    secret = bytes.fromhex(event.secret)
    return State(
        secret,
        position,
        stirs_wanted=event.stirs,
        inherited=event.inherited,
        tutorial=event.tutorial,
    )


def apply(state: State, event: ev.Event) -> State:
    after = _record(state, event)
    position = after.position
    dice = tuple([after.faces[slot] for slot in after.active])
    if dice != position.dice:
        position = revised(position, dice=dice)
    # Nobody else holds `after` yet, so finishing it in place saves a copy.
    after.__dict__.update(position=position, history=(*after.history, event))
    return after


def _record(state: State, event: ev.Event) -> State:
    """Always a new State, since `apply` goes on to change it."""
    position = state.position
    match event:
        case ev.Started():
            return begin(event)
        case ev.Stirred(_, value):
            return changed(state, stirs=(*state.stirs, value))
        case ev.Laid(board):
            return changed(state, position=revised(position, board=board), rolls=LENGTH * LENGTH)
        case ev.Rolled(side, faces):
            return changed(
                state,
                position=revised(position, turn=side, dice=faces),
                faces=faces,
                active=tuple(range(len(faces))),
                rerolled=None,
                moved_this_turn=False,
                detonator=None,
                rolls=state.rolls + len(faces),
            )
        case ev.SetAside(_, slots, _):
            return changed(
                state, active=tuple([slot for slot in state.active if slot not in slots])
            )
        case ev.Moved():
            position = moved(position, Move(event.origin, event.target), event.sent_to)
            return changed(state, position=position, moved_this_turn=True)
        case ev.Rerolled(_, slot, face):
            faces = (*state.faces[:slot], face, *state.faces[slot + 1 :])
            return changed(state, faces=faces, rerolled=slot, rolls=state.rolls + 1)
        case ev.TurnEnded():
            return changed(state, active=(), rerolled=None)
        case ev.Detonated(face, squares, sent_home):
            for side, square in sent_home:
                position = with_team(position, side, team(position, side).moved(square, "home"))
            return changed(
                state, position=position, detonator=face, craters=squares, rolls=state.rolls + 1
            )
        case ev.Refilled(squares, faces):
            rows = list(map(list, position.board))
            for (row, col), face in zip(squares, faces, strict=True):
                rows[row][col] = face
            board = tuple(map(tuple, rows))
            return changed(
                state,
                position=revised(position, board=board, frozen=frozenset(squares)),
                craters=(),
                round=state.round + 1,
                rolls=state.rolls + len(faces),
            )
        case ev.Won(side):
            return changed(state, winner=side, active=(), rerolled=None)
        case _:
            assert_never(event)
