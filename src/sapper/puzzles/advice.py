"""A hint with its reason, worked out from what the player sees."""

from collections.abc import Set

from sapper.core.game import Advice, IllegalMoveError
from sapper.core.grid import Square, spell
from sapper.puzzles.kinds import KINDS
from sapper.puzzles.messages import Hint
from sapper.puzzles.puzzle import Marks
from sapper.puzzles.rules import require_clues
from sapper.puzzles.view import Observation

_PIECES = {"mines": "mine", "lights": "lamp"}


def hint(seen: Observation) -> Hint:
    clues, marks = require_clues(seen.clues), seen.marks
    kind, piece = KINDS[clues.kind], _PIECES[clues.kind]
    solution = kind.solve(clues)
    # Reasoning from a wrong mark would lead further astray.
    if wrong := (marks.placed - solution) | (marks.ruled_out & solution):
        square, others = min(wrong), len(wrong) - 1
        fault = f"has a {piece}" if square in solution else f"has no {piece}"
        more = {0: "", 1: " One other mark is wrong too."}.get(
            others, f" {others} other marks are wrong too."
        )
        return _answer(
            f"This mark is wrong: the solution {fault} at {spell(square)}.{more}", {square}
        )
    if step := kind.next_step(clues, marks):
        return _answer(step.reason, follows=step.follows, because=step.because)
    square = min(solution - marks.placed)
    words = f"No simple step is left. A search of every way puts a {piece} at {spell(square)}."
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
