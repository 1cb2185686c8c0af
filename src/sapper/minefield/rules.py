"""The rules of Minefield beyond a single move: turns, rounds and the Detonator."""

from sapper.core.game import IllegalMoveError
from sapper.minefield import events as ev
from sapper.minefield import tutorial
from sapper.minefield.dice import Dice, SecretDice
from sapper.minefield.position import (
    DICE,
    OTHER,
    SIDES,
    SQUARES,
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
    builder = _EventBuilder(begin(started), SecretDice())
    if not started.stirs:
        builder.roll_board()
    return [started, *builder.events]


def decide(state: State, side: Side, command: ev.Command) -> list[ev.Event]:
    _require_unfinished(state)
    if side != state.to_act:
        raise IllegalMoveError("It is not your turn.", "not_your_turn")
    builder = _EventBuilder(state, SecretDice())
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


def with_board(state: State, dice: Dice) -> State:
    """A new game's state at its first choice."""
    builder = _EventBuilder(state, dice)
    builder.roll_board()
    return builder.state


def after_choice(state: State, move: Move | None, dice: Dice) -> State:
    """The state at the next choice, for a caller that keeps no log. None ends the turn."""
    _require_unfinished(state)
    builder = _EventBuilder(state, dice)
    builder.choose(move)
    return builder.state


def _require_unfinished(state: State) -> None:
    if state.winner:
        raise IllegalMoveError("This game is over.", "game_over")


def _require_scripted(state: State, move: Move | None) -> None:
    cue = tutorial.next_cue(state)
    if cue is None or move == cue.move:
        return
    if move:
        check(state.position, move)  # The rules' own reason teaches more.
    raise IllegalMoveError("A real game allows that. For now, follow the arrow.", "off_script")


class _EventBuilder:
    """Runs the game on until someone has a choice to make, and collects what happens."""

    def __init__(self, state: State, dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self.events: list[ev.Event] = []

    def record(self, event: ev.Event) -> None:
        self.events.append(event)
        self.state = apply(self.state, event)

    def stir(self, side: Side, value: str) -> None:
        if not self.state.stirs_due:
            raise IllegalMoveError(
                "The dice can only be stirred before the board is rolled.", "stir_too_late"
            )
        self.record(ev.Stirred(side, value))
        if not self.state.stirs_due:
            self.roll_board()

    def roll_board(self) -> None:
        self.record(ev.Laid(self.dice.board(self.state)))
        self.record(ev.Rolled(self.state.position.first, self.dice.movement(self.state, DICE)))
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
        self.record(ev.Rerolled(side, slot, *self.dice.movement(self.state, 1)))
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
            self.record(ev.Rolled(OTHER[position.turn], self.dice.movement(self.state, DICE)))
            if self.set_aside_unusable():
                return

    def detonate(self) -> None:
        position = self.state.position
        face = self.dice.detonator(self.state)
        # Ruling: a frozen square can blow up again.
        blown = tuple((row, col) for row, col in SQUARES if position.board[row][col] == face)
        hit = tuple(
            (side, square)
            for side in SIDES
            for square in team(position, side).squares
            if square in blown
        )
        self.record(ev.Detonated(face, blown, hit))
        self.record(ev.Refilled(blown, self.dice.refill(self.state, blown)))
