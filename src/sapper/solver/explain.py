"""Why a square is safe: a small proof, in plain words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase

from sapper.core.grid import Grid, Square, find, tally
from sapper.solver.cores import CoreSearch
from sapper.solver.errors import TooHardError
from sapper.solver.naming import pattern_of
from sapper.solver.patterns import Pattern, local_deductions
from sapper.solver.steps import COVERED, Clue, Clues, Step, deduce, read_clues

BUDGET = 100_000
"""Partial layouts for each of the two searches for a small set of numbers."""
SHORT = 4
"""Steps over this many numbers are easier to follow than any trial of every way."""
LETTERED = 8


@dataclass(frozen=True, slots=True)
class Proof:
    """`numbers`, `mines` and, if `counts`, the mine total leave no mine on `safe`."""

    safe: tuple[Square, ...]
    numbers: dict[Square, str]
    """Each with the letter that `words` calls it by. In a long proof some have none."""
    mines: tuple[Square, ...]
    """Deduced on the way. `words` calls them marked, and the safe squares ringed."""
    words: str
    counts: bool = False
    pattern: Pattern = field(kw_only=True)


def explain(rows: Sequence[str], mines: int) -> Proof | None:
    """The smallest proof found, or None if nothing is safe. A provably wrong flag comes first.

    Raises TooHardError if simple steps prove nothing and the position is too hard to count.
    """
    clues = read_clues(rows)
    steps, certain = deduce(clues)
    flags = set(find(rows, "F"))
    step = min(
        steps,
        key=lambda it: (flags.isdisjoint(it.safe), len(it.numbers), it.crowded is not None),
        default=None,
    )
    if step:
        long = len(step.numbers) > SHORT
        core = _smallest_core(clues, sorted(step.safe & flags or step.safe)) if long else None
        if core and len(core[1]) < len(step.numbers):
            return _by_contradiction(rows, *core, pattern_of(rows, core[0]))
        return _by_steps(rows, step)

    from sapper.solver.analysis import analyse  # Only now is Numba worth importing.

    if not (safe := analyse(rows, mines).safe):
        return None
    safe = sorted(safe, key=lambda square: square not in flags)
    if core := _smallest_core(clues, safe):
        return _by_contradiction(rows, *core, "chains")
    return _by_count(rows, mines, clues, certain, safe)


def _smallest_core(clues: Clues, safe: list[Square]) -> tuple[Square, list[Square]] | None:
    search = CoreSearch(clues, BUDGET)
    cores = [(square, core) for square in safe[:16] if (core := search.core(square))]
    return min(cores, key=lambda found: len(found[1]), default=None)


class _NumberLabels:
    """Gives numbers their letters in the order in which they are mentioned."""

    def __init__(self, rows: Sequence[str], numbers: Iterable[Square]) -> None:
        self._rows = rows
        self.letters = dict.fromkeys(sorted(numbers), "")
        self._unused = iter(ascii_uppercase)

    def one(self, number: Square) -> str:
        return f"the {self._rows[number[0]][number[1]]} at {self._letter(number)}"

    def many(self, numbers: Iterable[Square]) -> str:
        *others, last = sorted(numbers)
        if not others:
            return self.one(last)
        if len(others) >= LETTERED:
            return f"the {len(others) + 1} outlined numbers"
        return f"the numbers at {', '.join(map(self._letter, others))} and {self._letter(last)}"

    def _letter(self, number: Square) -> str:
        self.letters[number] = self.letters[number] or next(self._unused)
        return self.letters[number]


def _by_steps(rows: Sequence[str], step: Step) -> Proof:
    assert step.full is not None
    labels, sentences = _NumberLabels(rows, step.numbers), []
    if step.earlier:
        sentences.append(_explain_mines(labels, step))
    if step.crowded:
        crowded, full = labels.one(step.crowded), labels.one(step.full)
        shared = read_clues(rows)[step.crowded].mines - len(step.mines)
        amount = f"at least {_mines(shared)}" if step.mines else _mines(shared)
        sentences.append(f"{crowded} needs {amount} in the squares that it shares with {full}")
        filled = f"with the marked {_plural('mine', len(step.uses))}, " if step.uses else ""
        filled += f"that fills {full}"
    elif step.uses:
        filled = f"that fills {labels.one(step.full)}"
    else:
        filled = f"{labels.one(step.full)} has no mine left to find"
    sentences.append(f"{filled}, so {_ringed(len(step.safe))} safe")
    return _proof(rows, step.safe, labels, step.uses, sentences, _pattern_of_step(rows, step))


def _pattern_of_step(rows: Sequence[str], step: Step) -> Pattern:
    """The easiest pattern that proves these squares, if possible with the step's own numbers."""
    named = {step.full, step.crowded}
    proving = [found for found in local_deductions(rows) if found.safe & step.safe]
    if not proving:  # It needs a mine that shows only once other squares are known to be safe.
        return "chains"
    return max(proving, key=lambda found: len(named & found.numbers)).pattern


def _explain_mines(labels: _NumberLabels, step: Step) -> str:
    numbers = {number for earlier in step.earlier for number in earlier.numbers}
    marked = "the marked square is a mine" if len(step.uses) == 1 else "the marked ones are mines"
    first = step.earlier[0]
    if all(earlier.full is None for earlier in step.earlier):
        verb = "has" if len(numbers) == 1 else "each have"
        return f"{labels.many(numbers)} {verb} no covered square to spare, so {marked}"
    if len(step.earlier) == 1 and first.full and first.crowded and not first.earlier:
        full, crowded = labels.one(first.full), labels.one(first.crowded)
        return f"{full} cannot share all the mines of {crowded}, so {marked}"
    return f"{labels.many(numbers)} force the marked {_plural('mine', len(step.uses))}"


def _by_contradiction(
    rows: Sequence[str], square: Square, numbers: list[Square], pattern: Pattern
) -> Proof:
    labels = _NumberLabels(rows, numbers)
    reason = f"with a mine on the ringed square, {labels.many(numbers)} could not all be met"
    return _proof(rows, [square], labels, (), [reason, "so it is safe"], pattern)


def _by_count(
    rows: Sequence[str], mines: int, clues: Clues, certain: set[Square], safe: list[Square]
) -> Proof:
    left = mines - len(certain) - tally(rows, "*")
    unknown = tally(rows, COVERED) - len(certain)
    clues = {
        number: Clue(clue.squares - certain, clue.mines - len(clue.squares & certain))
        for number, clue in clues.items()
        if clue.squares - certain
    }
    bordering = {square for clue in clues.values() for square in clue.squares}
    # "The numbers need every mine that is left" is the easiest count to follow.
    interior = [square for square in safe if square not in bordering]
    square, search = (interior or safe)[0], CoreSearch(clues, BUDGET)

    def proves(numbers: list[Square]) -> bool:
        free = unknown - len({square}.union(*(clues[number].squares for number in numbers)))
        return not (search.totals(numbers, square) & (2 << left) - 1) >> max(left - free, 0)

    numbers = search.trim(list(clues), proves)
    try:
        totals = CoreSearch(clues, BUDGET // 4).totals(numbers, square)
    except TooHardError:
        totals = 0
    labels = _NumberLabels(rows, numbers)
    besides = f"besides the {mines - left} marked, " if mines > left else ""
    count = f"count the mines: {besides}{left or 'none'} {'is' if left < 2 else 'are'} left"
    too_many = totals and not totals & (2 << left) - 1
    proved = interior if interior and (too_many or not left) else [square]
    if not numbers:
        reason = f"so {_ringed(len(proved))} safe"
    elif interior and too_many:
        need = "needs" if len(numbers) == 1 else "need"
        them = "it" if left == 1 else "them all"
        reason = f"{labels.many(numbers)} {need} {them}, so {_ringed(len(proved))} safe"
    else:
        fault = "would need more than that" if too_many else "could not be met with that total"
        reason = f"with a mine on the ringed square, {labels.many(numbers)} {fault}, so it is safe"
    return _proof(rows, proved, labels, certain, [count, reason], "counting")


def _proof(
    rows: Sequence[str],
    safe: Iterable[Square],
    labels: _NumberLabels,
    mines: Iterable[Square],
    sentences: list[str],
    pattern: Pattern,
) -> Proof:
    counts = pattern == "counting"
    around = Grid.of(rows).around
    known = [mine for mine in find(rows, "*") if counts or labels.letters.keys() & around(mine)]
    if known:
        sentences = [*sentences, "mines already known are marked, and count too"]
    words = " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)
    marked = tuple(sorted([*mines, *known]))
    return Proof(tuple(sorted(safe)), labels.letters, marked, words, counts, pattern=pattern)


def _plural(word: str, count: int) -> str:
    return word if count == 1 else f"{word}s"


def _mines(count: int) -> str:
    return f"{count} {_plural('mine', count)}"


def _ringed(count: int) -> str:
    return "the ringed square is" if count == 1 else "the ringed squares are"
