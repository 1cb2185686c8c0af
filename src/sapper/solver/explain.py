"""Why a square is safe: a small proof, in plain words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sapper.core.grid import Grid, Square, find, tally
from sapper.core.i18n import tr
from sapper.solver.cores import CoreSearch
from sapper.solver.errors import TooHardError
from sapper.solver.naming import pattern_of
from sapper.solver.patterns import Pattern, local_deductions
from sapper.solver.proof_words import NumberWords, mines_left, so_safe
from sapper.solver.steps import COVERED, Clue, Clues, Step, deduce, read_clues

BUDGET = 100_000
"""Partial layouts for each of the two searches for a small set of numbers."""
SHORT = 4
"""Steps over this many numbers are easier to follow than any trial of every way."""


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


def _by_steps(rows: Sequence[str], step: Step) -> Proof:
    assert step.full is not None
    words, safe = NumberWords(rows, step.numbers), len(step.safe)
    sentences = [_explain_mines(words, step)] if step.earlier else []
    if step.crowded:
        shared = read_clues(rows)[step.crowded].mines - len(step.mines)
        sentences += [
            words.must_share(step.crowded, step.full, shared, at_least=bool(step.mines)),
            words.fills(step.full, safe, with_marked=len(step.uses)),
        ]
    elif step.uses:
        sentences.append(words.fills(step.full, safe))
    else:
        sentences.append(words.already_full(step.full, safe))
    return _proof(rows, step.safe, words, step.uses, sentences, _pattern_of_step(rows, step))


def _pattern_of_step(rows: Sequence[str], step: Step) -> Pattern:
    """The easiest pattern that proves these squares, if possible with the step's own numbers."""
    named = {step.full, step.crowded}
    proving = [found for found in local_deductions(rows) if found.safe & step.safe]
    if not proving:  # It needs a mine that shows only once other squares are known to be safe.
        return "chains"
    return max(proving, key=lambda found: len(named & found.numbers)).pattern


def _explain_mines(words: NumberWords, step: Step) -> str:
    numbers = {number for earlier in step.earlier for number in earlier.numbers}
    first, marked = step.earlier[0], len(step.uses)
    if all(earlier.full is None for earlier in step.earlier):
        return words.starved(numbers, marked)
    if len(step.earlier) == 1 and first.full and first.crowded and not first.earlier:
        return words.cannot_share(first.full, first.crowded, marked)
    return words.force(numbers, marked)


def _by_contradiction(
    rows: Sequence[str], square: Square, numbers: list[Square], pattern: Pattern
) -> Proof:
    words = NumberWords(rows, numbers)
    return _proof(rows, [square], words, (), [words.contradict(numbers)], pattern)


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
    words = NumberWords(rows, numbers)
    too_many = totals and not totals & (2 << left) - 1
    proved = interior if interior and (too_many or not left) else [square]
    if not numbers:
        reason = so_safe(len(proved))
    elif interior and too_many:
        need = words.need_the_last_mine if left == 1 else words.need_all_mines
        reason = need(numbers, len(proved))
    else:
        reason = words.exceed_the_total(numbers) if too_many else words.miss_the_total(numbers)
    sentences = [mines_left(left, marked=mines - left), reason]
    return _proof(rows, proved, words, certain, sentences, "counting")


def _proof(
    rows: Sequence[str],
    safe: Iterable[Square],
    words: NumberWords,
    mines: Iterable[Square],
    sentences: list[str],
    pattern: Pattern,
) -> Proof:
    counts = pattern == "counting"
    around = Grid.of(rows).around
    known = [mine for mine in find(rows, "*") if counts or words.letters.keys() & around(mine)]
    if known:
        sentences = [*sentences, tr("Mines already known are marked, and count too.")]
    text, marked = " ".join(sentences), tuple(sorted([*mines, *known]))
    return Proof(tuple(sorted(safe)), words.letters, marked, text, counts, pattern=pattern)
