"""A hint with its reason, worked out from what the player sees."""

from collections.abc import Set

from sapper.core.game import Advice, IllegalMoveError, Json
from sapper.core.grid import Square, spell
from sapper.puzzles.kinds import KINDS
from sapper.puzzles.puzzle import Clues, Marks
from sapper.puzzles.state import read_marks

_PIECES = {"mines": "mine", "lights": "lamp"}


def hint(seen: Json) -> Json:
    clues = Clues(seen["puzzle"], tuple(seen["rows"]), seen["total"])
    kind, piece, marks = KINDS[clues.kind], _PIECES[clues.kind], read_marks(seen["marks"])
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
) -> Json:
    return {
        "words": words,
        "wrong": sorted(wrong),
        "place": sorted(follows.placed),
        "rule_out": sorted(follows.ruled_out),
        "because": sorted(because),
    }


def _admit(seen: Json) -> None:
    if seen["rows"] is None:
        raise IllegalMoveError("The puzzle is still being made.")
    if seen["solved"]:
        raise IllegalMoveError("This puzzle is solved, so it needs no hint.")


ADVICE = {"hint": Advice(hint, _admit)}
