"""Hints, chances and the verdict on a loss. All use only what the player can observe."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Unpack

from sapper.core.game import Advice, IllegalMoveError
from sapper.core.grid import Grid, Rows, Square, find, paint, spell
from sapper.minesweeper import events as ev
from sapper.minesweeper.lessons import guessing_lesson
from sapper.minesweeper.messages import (
    Chances,
    Highlights,
    Hint,
    HintStep,
    Lesson,
    LossKind,
    LossVerdict,
)
from sapper.minesweeper.state import EXPLODED, FLAG, OPENABLE
from sapper.minesweeper.view import Observation
from sapper.solver.errors import TooHardError
from sapper.solver.explain import Proof, explain
from sapper.solver.layout import MINE, NUMBERS
from sapper.solver.naming import pattern_of
from sapper.solver.patterns import PATTERNS, Pattern
from sapper.solver.steps import deduce, read_clues

TOO_HARD = "This position is too tangled to count exactly"


@dataclass(frozen=True, slots=True)
class _Loss:
    kind: LossKind
    words: str
    better: HintStep | None = None
    lesson: Lesson | None = None


def hint(seen: Observation) -> Hint:
    """Two steps: where to look, and the move with its reason."""
    rows = _with_mines(seen.rows, seen.hit)
    if start := seen.start_at:
        words = "The ringed square is a safe start."
        if rows[start[0]][start[1]] == FLAG:
            words += " Take your flag off it first."
        return {"steps": [_step(words, safe=[start])]}
    try:
        if proof := explain(rows, seen.size.mines):
            return {"steps": [_area_step(rows, proof), _proof_step(rows, proof)]}
        square, risk = _best_guess(rows, seen.size.mines)
    except TooHardError:
        return {"steps": [_step(f"{TOO_HARD}, and no one or two numbers prove a square safe.")]}
    words = f"The best guess is the ringed square, with {_percent(risk)} risk of a mine."
    if rows[square[0]][square[1]] == FLAG:
        words += " Take your flag off it first."
    lesson = guessing_lesson(risk)
    first = _step("No square is provably safe, so you have to guess.", lesson)
    return {"steps": [first, _step(f"Nothing is safe. {words}", lesson, guess=[square])]}


def chances(seen: Observation) -> Chances:
    from sapper.solver.analysis import analyse

    rows = _with_mines(seen.rows, seen.hit)
    if start := seen.start_at:
        return chances_at_start(rows, seen.size.mines, start)
    try:
        analysis = analyse(rows, seen.size.mines)
    except TooHardError:
        return local_chances(rows)
    return {
        "chances": analysis.chances,
        "safe": analysis.safe,
        "mines": sorted({*analysis.mines, *find(rows, MINE)}),
        "note": "",
    }


def chances_at_start(rows: Rows, mines: int, start: Square) -> Chances:
    """With no number open, every unknown square but the ringed start is as likely as the next."""
    known = find(rows, MINE)
    unknown = [square for square in find(rows, OPENABLE + FLAG) if square != start]
    left = mines - len(known)
    odds = [[float(mark == MINE) for mark in line] for line in rows]
    for row, col in unknown:
        odds[row][col] = left / len(unknown)
    return {
        "chances": odds,
        "safe": sorted([start, *unknown]) if left == 0 else [start],
        "mines": sorted(known + unknown) if left == len(unknown) else known,
        "note": "",
    }


def local_chances(rows: Rows) -> Chances:
    """What can be said of a position that is too hard to count exactly."""
    steps, mines = deduce(read_clues(rows))
    return {
        "chances": [],
        "safe": sorted({square for step in steps for square in step.safe}),
        "mines": sorted({*mines, *find(rows, MINE)}),
        "note": f"{TOO_HARD}, so only what one or two numbers prove is shown.",
    }


def verdict(seen: Observation) -> LossVerdict:
    """One line on the fatal click. It names no square, since the move may yet be taken back."""
    loss = _judge_loss(seen)
    return {
        "kind": loss.kind,
        "words": loss.words,
        "more": loss.better is not None,
        "pattern": _pattern(loss.lesson),
        "lesson": loss.lesson,
    }


def better_move(seen: Observation) -> Hint:
    """What could have been played in place of the fatal click."""
    loss = _judge_loss(seen)
    return {"steps": [loss.better or _step(loss.words, loss.lesson)]}


def _judge_loss(seen: Observation) -> _Loss:
    assert seen.before_blast is not None
    hit = find(seen.rows, EXPLODED)
    rows = _with_mines(seen.before_blast, seen.hit[: -len(hit)])
    if not find(rows, NUMBERS):  # Only on a restarted layout can a first click lose.
        return _Loss("mistake", "Avoidable: this layout had a ringed square to start on.")
    chord = "your chord trusted a wrong flag, and " if seen.chorded else ""
    try:
        if proof := explain(rows, seen.size.mines):
            words = f"Avoidable: {chord}there was a provably safe square."
            return _Loss("mistake", words, _proof_step(rows, proof), proof.pattern)

        from sapper.solver.analysis import analyse

        analysis = analyse(rows, seen.size.mines)
        best, risk = _best_guess(rows, seen.size.mines)
    except TooHardError:
        return _Loss("unknown", f"{TOO_HARD}, so it may have been a forced guess.")
    best_odds = _percent(risk)
    words = f"The best guess was the ringed square, with {best_odds} risk."
    better = _step(words, guessing_lesson(risk), guess=[best])
    if not {*analysis.mines, *find(rows, MINE)}.isdisjoint(hit):
        words = f"Avoidable: {chord}that square was provably a mine. The best guess had {best_odds}"
        proved = [
            (row, col)
            for row, col in hit
            if (row, col) in analysis.mines and rows[row][col] != MINE
        ]
        pattern = pattern_of(rows, proved[0], mine=True) if proved else None
        return _Loss("mistake", f"{words} risk.", better, pattern)
    return _forced_guess(rows, analysis.chances, hit, best, seen.chorded)


def _forced_guess(
    rows: Rows, odds: Sequence[Sequence[float]], hit: list[Square], best: Square, chord: bool
) -> _Loss:
    """Offers another square only if its risk is still lower after rounding to a percentage."""

    def risk_at(square: Square) -> float:
        return odds[square[0]][square[1]]

    taken = max(map(risk_at, hit))
    lesson = guessing_lesson(taken)
    if best in hit and not chord:
        words = f"A forced guess, {_percent(taken)} risk, and there was no better one."
        return _Loss("forced", words, lesson=lesson)
    yours = f"{_percent(taken)} risk" + (" on the mine that your chord hit" if chord else "")
    # The solver's guess also weighs what it would reveal, so it need not be the safest.
    safest = min(find(rows, OPENABLE + FLAG), key=risk_at)
    for name, square in (("best", best), ("safest", safest)):
        risk = _percent(risk_at(square))
        if risk_at(square) < taken and risk != _percent(taken):
            step = _step(
                f"The {name} guess was the ringed square, with {risk} risk.",
                "guessing",
                guess=[square],
            )
            words = f"A forced guess, {yours}. The {name} guess had {risk} risk."
            return _Loss("forced", words, step, "guessing")
    words = f"A forced guess, {yours}, and no square was noticeably safer."
    return _Loss("forced", words, lesson=lesson)


def _best_guess(rows: Rows, mines: int) -> tuple[Square, float]:
    from sapper.solver.analysis import analyse, best_moves

    row, col = best_moves(rows, mines)[0]
    return (row, col), analyse(rows, mines).chances[row][col]


def _area_step(rows: Rows, proof: Proof) -> HintStep:
    if proof.counts:
        return _step("There is a safe square. Think about how many mines are left.", "counting")
    grid = Grid.of(rows)
    area = {near for number in proof.numbers for near in (number, *grid.around(number))}
    words = "There is a safe square in the dotted area."
    if _flags_on_safe(rows, proof):
        words += " Do not trust your flags there."
    step = _step(words, proof.pattern, area=sorted(area))
    return {**step, "spoken": f"Look near {spell(min(proof.numbers))}."}


def _proof_step(rows: Rows, proof: Proof) -> HintStep:
    words = proof.words
    if wrong := _flags_on_safe(rows, proof):
        words += " Your flag there is wrong." if wrong == 1 else " Your flags there are wrong."
    numbers = [(*square, letter) for square, letter in proof.numbers.items()]
    return _step(words, proof.pattern, numbers=numbers, mines=proof.mines, safe=proof.safe)


def _step(words: str, lesson: Lesson | None = None, **lights: Unpack[Highlights]) -> HintStep:
    ringed = [*lights.get("safe", ()), *lights.get("guess", ())]
    places = [f"Ringed: {spell(square)}." for square in ringed[:8]]
    for row, col, letter in sorted(lights.get("numbers", ()), key=lambda number: number[2]):
        if letter:
            places.append(f"{letter} is {spell((row, col))}.")
    return {
        "words": words,
        "lights": lights,
        "spoken": " ".join(places),
        "pattern": _pattern(lesson),
        "lesson": lesson,
    }


def _pattern(lesson: Lesson | None) -> Pattern | None:
    return lesson if lesson in PATTERNS else None


def _flags_on_safe(rows: Rows, proof: Proof) -> int:
    return sum(rows[row][col] == FLAG for row, col in proof.safe)


def _with_mines(rows: Rows, hit: Iterable[Square]) -> Rows:
    """Marks the mines that were hit. An undo covers them again, but the player knows them."""
    return paint(rows, [(row, col, MINE) for row, col in hit])


def _percent(chance: float) -> str:
    percent = int(chance * 100 + 0.5)
    return "under 1%" if percent < 1 else "over 99%" if percent > 99 else f"{percent}%"


def _admit_help(seen: Observation) -> ev.AskHelp | None:
    if seen.status == "paused":
        raise IllegalMoveError("The game is paused: resume it first.", "paused")
    if seen.status != "playing":
        raise IllegalMoveError("Help is given only while the clock runs.", "clock_not_running")
    return _unrank(seen)


def _admit_verdict(seen: Observation) -> None:
    if not seen.before_blast:
        raise IllegalMoveError(
            "No mine has just been hit, so there is no move to judge.", "no_mine_hit"
        )


def _admit_better_move(seen: Observation) -> ev.AskHelp | None:
    _admit_verdict(seen)
    return _unrank(seen) if seen.status == "dead" else None


def _unrank(seen: Observation) -> ev.AskHelp | None:
    return None if seen.hinted else ev.AskHelp()


ADVICE = {
    "hint": Advice(hint, _admit_help),
    "chances": Advice(chances, _admit_help),
    "verdict": Advice(verdict, _admit_verdict),
    "better_move": Advice(better_move, _admit_better_move),
}
