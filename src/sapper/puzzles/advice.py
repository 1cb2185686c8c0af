"""A hint with its reason, worked out from what the player sees."""

from collections.abc import Set

from sapper.core.game import Advice, IllegalMoveError
from sapper.core.grid import Square, spell
from sapper.core.i18n import msgid, tr, trn
from sapper.puzzles.kinds import KINDS
from sapper.puzzles.messages import Hint
from sapper.puzzles.puzzle import Marks
from sapper.puzzles.rules import require_clues
from sapper.puzzles.view import Observation

_WRONG_MARK = {
    ("mines", True): msgid("This mark is wrong: the solution has a mine at {square}."),
    ("mines", False): msgid("This mark is wrong: the solution has no mine at {square}."),
    ("lights", True): msgid("This mark is wrong: the solution has a lamp at {square}."),
    ("lights", False): msgid("This mark is wrong: the solution has no lamp at {square}."),
}
"""By the kind, and by whether the solution fills the square."""
_SEARCHED = {
    "mines": msgid("No simple step is left. A search of every way puts a mine at {square}."),
    "lights": msgid("No simple step is left. A search of every way puts a lamp at {square}."),
}


def hint(seen: Observation) -> Hint:
    clues, marks = require_clues(seen.clues), seen.marks
    kind = KINDS[clues.kind]
    solution = kind.solve(clues)
    # Reasoning from a wrong mark would lead further astray.
    if wrong := (marks.placed - solution) | (marks.ruled_out & solution):
        square, others = min(wrong), len(wrong) - 1
        words = tr(_WRONG_MARK[clues.kind, square in solution], square=spell(square))
        if others:
            words += " " + trn(
                "One other mark is wrong too.", "{count} other marks are wrong too.", others
            )
        return _answer(words, {square})
    if step := kind.next_step(clues, marks):
        return _answer(step.reason, follows=step.follows, because=step.because)
    square = min(solution - marks.placed)
    words = tr(_SEARCHED[clues.kind], square=spell(square))
    return _answer(words, follows=Marks({square}))


def _answer(
    words: str,
    wrong: Set[Square] = frozenset(),
    follows: Marks = Marks(),  # noqa: B008
    because: Set[Square] = frozenset(),
) -> Hint:
    return {
        "words": words,
        "wrong": sorted(wrong),
        "place": sorted(follows.placed),
        "rule_out": sorted(follows.ruled_out),
        "because": sorted(because),
    }


def _admit(seen: Observation) -> None:
    require_clues(seen.clues)
    if seen.solved:
        raise IllegalMoveError("This puzzle is solved, so it needs no hint.", "no_hint_needed")


ADVICE = {"hint": Advice(hint, _admit)}
