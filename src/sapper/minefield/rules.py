"""The rules of Minefield beyond a single move: turns, rounds and the Detonator."""

from sapper.core import chance
from sapper.core.game import IllegalMoveError
from sapper.minefield import events as ev
from sapper.minefield import tutorial
from sapper.minefield.position import (
    BOARD,
    DETONATOR_FACES,
    DICE,
    FACES,
    LENGTH,
    OTHER,
    SIDES,
    Move,
    Side,
    capture,
    check,
    face_for,
    team,
    usable_faces,
)
from sapper.minefield.state import State, apply, begin


def start(options: ev.Options, secret: bytes) -> list[ev.Event]:
    started = ev.Started(options.goal, secret.hex(), options.stirs)
    if options.tutorial:
        started = ev.Started(1, secret.hex(), tutorial=True)
    builder = _EventBuilder(begin(started))
    if not started.stirs:
        builder.roll_board()
    return [started, *builder.events]


def decide(state: State, side: Side, command: ev.Command) -> list[ev.Event]:
    if state.winner:
        raise IllegalMoveError("This game is over.", "game_over")
    if side != state.to_act:
        raise IllegalMoveError("It is not your turn.", "not_your_turn")
    builder = _EventBuilder(state)
    if isinstance(command, ev.Stir):
        builder.stir(side, command.value)
    elif state.stirs_due:
        raise IllegalMoveError("The dice must be stirred before the first move.", "stir_required")
    else:
        move = Move(command.origin, command.target) if isinstance(command, ev.Step) else None
        _require_scripted(state, move)
        builder.choose(move)
        while (cue := tutorial.next_cue(builder.state)) and builder.state.to_act != side:
            builder.choose(cue.move)
    return builder.events


def _require_scripted(state: State, move: Move | None) -> None:
    cue = tutorial.next_cue(state)
    if cue is None or move == cue.move:
        return
    if move:
        check(state.position, move)  # The rules' own reason teaches more.
    raise IllegalMoveError("A real game allows that. For now, follow the arrow.", "off_script")


class _EventBuilder:
    """Runs the game on until someone has a choice to make, and collects what happens."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.events: list[ev.Event] = []

    def record(self, event: ev.Event) -> None:
        self.events.append(event)
        self.state = apply(self.state, event)

    def roll(self, count: int, faces: int = FACES) -> tuple[int, ...]:
        numbers = range(self.state.rolls, self.state.rolls + count)
        if self.state.tutorial:
            return tuple(tutorial.ROLLS[number] for number in numbers)
        key = chance.stirred(self.state.secret, self.state.stirs)
        return tuple(chance.roll(key, number, faces) for number in numbers)

    def stir(self, side: Side, value: str) -> None:
        if not self.state.stirs_due:
            raise IllegalMoveError(
                "The dice can only be stirred before the board is rolled.", "stir_too_late"
            )
        self.record(ev.Stirred(side, value))
        if not self.state.stirs_due:
            self.roll_board()

    def roll_board(self) -> None:
        faces = self.roll(LENGTH * LENGTH)
        self.record(ev.Laid(tuple(faces[at : at + LENGTH] for at in range(0, len(faces), LENGTH))))
        self.record(ev.Rolled(self.state.position.first, self.roll(DICE)))
        if not self.set_aside_unusable():
            self.next_turn()

    def choose(self, move: Move | None) -> None:
        """None ends the turn."""
        if move:
            self.step(move)
        else:
            self.record(ev.TurnEnded(self.state.position.turn, "stopped"))
            self.next_turn()

    def step(self, move: Move) -> None:
        position = self.state.position
        check(position, move)
        side, face = position.turn, face_for(position, move)
        slot = self.state.active[position.dice.index(face)]
        self.record(ev.Moved(side, move.origin, move.target, slot, face, capture(position, move)))
        if self.state.position.winner:
            self.record(ev.Won(side))
            return
        self.record(ev.Rerolled(side, slot, *self.roll(1)))
        if not self.set_aside_unusable():
            self.next_turn()

    def set_aside_unusable(self) -> bool:
        """Sets aside the dice with no move, and says whether the turn goes on."""
        side, faces = self.state.position.turn, self.state.faces
        usable = usable_faces(self.state.position)
        if unusable := tuple(slot for slot in self.state.active if faces[slot] not in usable):
            self.record(ev.SetAside(side, unusable, tuple(faces[slot] for slot in unusable)))
        if self.state.active:
            return True
        self.record(ev.TurnEnded(side, "no_dice" if self.state.moved_this_turn else "no_move"))
        return False

    def next_turn(self) -> None:
        while True:
            position = self.state.position
            if position.turn != position.first:
                self.detonate()
            self.record(ev.Rolled(OTHER[position.turn], self.roll(DICE)))
            if self.set_aside_unusable():
                return

    def detonate(self) -> None:
        position = self.state.position
        [face] = self.roll(1, DETONATOR_FACES)
        # Ruling: a frozen square can blow up again.
        blown = tuple((row, col) for row, col in BOARD if position.board[row][col] == face)
        hit = tuple(
            (side, square)
            for side in SIDES
            for square in team(position, side).squares
            if square in blown
        )
        self.record(ev.Detonated(face, blown, hit))
        self.record(ev.Refilled(blown, self.roll(len(blown))))
