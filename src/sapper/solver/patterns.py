"""The deductions that a position offers, each under the name that players know it by."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from sapper.core.grid import Square
from sapper.solver.cores import CoreSearch
from sapper.solver.pattern_names import PATTERNS as PATTERNS
from sapper.solver.pattern_names import Pattern as Pattern
from sapper.solver.steps import Clue, Clues, must_share, read_clues, touching

RUNS: dict[Pattern, tuple[int, ...]] = {"1-2-1": (1, 2, 1), "1-2-2-1": (1, 2, 2, 1)}
BUDGET = 50_000
"""Partial layouts to try in the search for one square's chain. Past that, it is called counting."""


@dataclass(frozen=True, slots=True)
class Deduction:
    """`numbers` prove the squares in `safe` safe and those in `mines` mines. One may be empty."""

    pattern: Pattern
    safe: frozenset[Square]
    mines: frozenset[Square]
    numbers: frozenset[Square]
    uses: frozenset[Square] = frozenset()
    """The covered mines beside `numbers` that other deductions must prove first."""


def deductions(rows: Sequence[str], mines: int, *, exact: bool = False) -> list[Deduction]:
    """Every deduction, easiest first. A flag is only a covered square, and `*` is a known mine.

    Chains and counting need the exact solver, which may raise TooHardError. It is asked only if
    nothing easier proves a square safe, or if `exact` is set.
    """
    found = local_deductions(rows)
    if exact or not any(deduction.safe for deduction in found):
        from sapper.solver.analysis import analyse  # Only now is Numba worth importing.

        found += harder_deductions(rows, found, analyse(rows, mines).safe)
    return found


def local_deductions(rows: Sequence[str]) -> list[Deduction]:
    """What one number, two numbers or a run along a wall prove, easiest first.

    A deduction that needs a mine from a harder one takes that one's pattern and numbers too.
    """
    return deductions_from(rows, read_clues(rows))


def deductions_from(rows: Sequence[str], clues: Clues) -> list[Deduction]:
    """As `local_deductions`, from only these numbers."""
    found = [
        Deduction("starved", frozenset(), clue.squares, frozenset([number]))
        for number, clue in clues.items()
        if clue.mines == len(clue.squares)
    ]
    reasons = {mine: deduction for deduction in found for mine in deduction.mines}
    settled: set[Square] = set()
    while True:
        left = _subtract(clues, reasons)
        fresh = [
            _with_support(deduction, clues, reasons)
            for deduction in (*_full_numbers(left), *_numbers_together(rows, left))
            if not deduction.safe | deduction.mines <= settled
        ]
        found += fresh
        if not any(deduction.mines for deduction in fresh):
            return sorted(found, key=_difficulty)
        for deduction in sorted(fresh, key=_difficulty):
            settled |= deduction.safe | deduction.mines
            for mine in deduction.mines:
                reasons.setdefault(mine, deduction)


def harder_deductions(
    rows: Sequence[str], local: Sequence[Deduction], safe: Iterable[Square]
) -> list[Deduction]:
    """Chains and counting, for those of the provably `safe` squares that `local` does not prove."""
    known = frozenset(mine for deduction in local for mine in deduction.mines)
    clues = read_clues(rows)
    left = _subtract(clues, known)
    proved: dict[frozenset[Square], set[Square]] = {}
    for square in sorted(set(safe).difference(*(deduction.safe for deduction in local))):
        numbers = CoreSearch(left, BUDGET).core(square)
        proved.setdefault(frozenset(numbers or ()), set()).add(square)
    found = [
        Deduction("chains", frozenset(squares), frozenset(), core, known & _covered(clues, core))
        if core
        else Deduction("counting", frozenset(squares), frozenset(), frozenset(left), known)
        for core, squares in proved.items()
    ]
    return sorted(found, key=_difficulty)


def _difficulty(deduction: Deduction) -> tuple[int, int, list[Square]]:
    return PATTERNS.index(deduction.pattern), len(deduction.numbers), sorted(deduction.numbers)


def _covered(clues: Clues, numbers: Iterable[Square]) -> frozenset[Square]:
    return frozenset(square for number in numbers for square in clues[number].squares)


def _subtract(clues: Clues, mines: Iterable[Square]) -> Clues:
    """What each number still needs besides these mines."""
    known = frozenset(mines)
    return {
        number: Clue(rest, clue.mines - len(clue.squares) + len(rest))
        for number, clue in clues.items()
        if (rest := clue.squares - known)
    }


def _with_support(found: Deduction, clues: Clues, reasons: dict[Square, Deduction]) -> Deduction:
    uses = frozenset(square for square in _covered(clues, found.numbers) if square in reasons)
    parts = [found, *(reasons[mine] for mine in uses if reasons[mine].pattern != "starved")]
    numbers = frozenset(number for part in parts for number in part.numbers)
    pattern = max(parts, key=_difficulty).pattern
    uses = uses.union(*(part.uses for part in parts))
    return replace(found, pattern=pattern, numbers=numbers, uses=uses)


def _full_numbers(clues: Clues) -> Iterator[Deduction]:
    for number, clue in clues.items():
        if clue.mines == 0:
            yield Deduction("full", clue.squares, frozenset(), frozenset([number]))


def _numbers_together(rows: Sequence[str], clues: Clues) -> Iterator[Deduction]:
    """The runs, and the pairs that are not part of one."""
    clues = {number: clue for number, clue in clues.items() if clue.mines}
    runs, around = list(_runs(rows, clues)), touching(clues)
    yield from runs
    for number, clue in clues.items():
        for other in {other for square in clue.squares for other in around[square]}:
            crowded = clues[other]
            if crowded.squares == clue.squares or must_share(crowded, clue) != clue.mines:
                continue
            pair = frozenset([number, other])
            if not any(pair <= run.numbers for run in runs):
                safe, mines = clue.squares - crowded.squares, crowded.squares - clue.squares
                yield Deduction(_name_pair(rows, clues, pair), safe, mines, pair)


def _runs(rows: Sequence[str], clues: Clues) -> Iterator[Deduction]:
    """1-2-1 and 1-2-2-1. Each end is a 1-2, and the two mines that they prove fill every number."""
    for row, col in (number for number, clue in clues.items() if clue.mines == 1):
        for down, right in ((0, 1), (1, 0)):
            for pattern, needs in RUNS.items():
                run = [(row + down * at, col + right * at) for at in range(len(needs))]
                if tuple(clues[at].mines if at in clues else 0 for at in run) != needs:
                    continue
                wall = _covered(clues, run)
                if _in_line(wall):
                    mines = _covered(clues, run[1:2]) - clues[run[0]].squares
                    mines |= _covered(clues, run[-2:-1]) - clues[run[-1]].squares
                    name = "reduction" if _reduced(rows, clues, run) else pattern
                    yield Deduction(name, wall - mines, mines, frozenset(run))


def _name_pair(rows: Sequence[str], clues: Clues, pair: frozenset[Square]) -> Pattern:
    if not _in_line(_covered(clues, pair)):
        return "holes" if any(_in_hole(number, clues[number]) for number in pair) else "corners"
    if _reduced(rows, clues, pair):
        return "reduction"
    return "1-1" if all(clues[number].mines == 1 for number in pair) else "1-2"


def _in_line(squares: frozenset[Square]) -> bool:
    return len({row for row, _ in squares}) == 1 or len({col for _, col in squares}) == 1


def _in_hole(number: Square, clue: Clue) -> bool:
    """Whether the number stands in a gap in the wall, with a covered square on opposite sides."""
    row, col = number
    sides = ({(row, col - 1), (row, col + 1)}, {(row - 1, col), (row + 1, col)})
    return any(side <= clue.squares for side in sides)


def _reduced(rows: Sequence[str], clues: Clues, numbers: Iterable[Square]) -> bool:
    return any(int(rows[row][col]) != clues[row, col].mines for row, col in numbers)
