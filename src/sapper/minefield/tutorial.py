"""The script of the guided first game. Only its dice are set: the real rules play it out."""

from dataclasses import dataclass

from sapper.core.i18n import msgid
from sapper.minefield import events as ev
from sapper.minefield.position import Move
from sapper.minefield.state import State


@dataclass(frozen=True, slots=True)
class Cue:
    move: Move | None
    """None ends the turn."""
    rolls: tuple[int, ...]
    """Every die that is rolled between this choice and the next."""
    words: str = ""
    """What the learner is told, after "Your turn: ". North's cues have none."""


_BOARD = ("614253", "256314", "413426", "325412", "534261", "423562")
_FIRST_HAND = (3, 5, 2)
_DETONATOR, _NEW_DICE, _SECOND_HAND = 6, (2, 4, 1, 3, 1), (3, 4, 2)

SCRIPT = (
    Cue(
        Move("home", (5, 2)),
        (4,),
        msgid("a purple die shows 3, so enter the board on the ringed 3."),
    ),
    Cue(
        Move((5, 2), (4, 2)),
        (1,),
        msgid("the die you spent was rerolled to 4, so step onto the 4."),
    ),
    Cue(Move((4, 2), (3, 2)), (4,), msgid("the 1 has no move and is set aside, so spend your 5.")),
    Cue(
        None,
        (4, 6, 3),
        msgid("press End Turn. After both turns, the Detonator blows up one number."),
    ),
    Cue(Move("home", (0, 2)), (6,)),
    Cue(Move((0, 2), (1, 2)), (2,)),
    Cue(Move((1, 2), (2, 2)), (5,)),
    Cue(Move("home", (0, 0)), (1,)),
    Cue(None, (_DETONATOR, *_NEW_DICE, *_SECOND_HAND)),
    Cue(
        Move((3, 2), (2, 2)),
        (3,),
        msgid("every 6 blew up, sending a marker Home. Land on the amber one to capture it."),
    ),
    Cue(
        Move((2, 2), (2, 3)), (5,), msgid("striped squares blew up and are frozen, so step around.")
    ),
    Cue(Move((2, 3), (1, 3)), (4,), msgid("keep going for as long as a die matches.")),
    Cue(Move((1, 3), (0, 3)), (1,), msgid("step onto the far row.")),
    Cue(
        Move((0, 3), "off"),
        (),
        msgid("a 1 takes a marker off the far row, so take the green exit."),
    ),
)

ROLLS = (
    *map(int, "".join(_BOARD)),
    *_FIRST_HAND,
    *(face for cue in SCRIPT for face in cue.rolls),
)


def next_cue(state: State) -> Cue | None:
    """None unless this is a guided game that is still on."""
    if not state.tutorial or state.winner or state.position.winner:
        return None
    # Every turn in the script ends by choice, so these events count the cues that are done.
    return SCRIPT[sum(isinstance(event, ev.Moved | ev.TurnEnded) for event in state.history)]
