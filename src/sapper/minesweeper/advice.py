"""Hints, chances and the verdict on a loss. All use only what the player can observe."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Unpack

from sapper.core.game import Advice, IllegalMoveError
from sapper.core.grid import Grid, Rows, Square, find, paint, spell
from sapper.core.i18n import format_number, tr, trn, trp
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
        words = tr("The ringed square is a safe start.")
        return {"steps": [_step(_with_flag_note(words, rows, start), safe=[start])]}
    try:
        if proof := explain(rows, seen.size.mines):
            return {"steps": [_area_step(rows, proof), _proof_step(rows, proof)]}
        square, risk = _best_guess(rows, seen.size.mines)
    except TooHardError:
        words = tr(
            "This position is too tangled to count exactly, "
            "and no one or two numbers prove a square safe."
        )
        return {"steps": [_step(words)]}
    words = tr(
        "Nothing is safe. The best guess is the ringed square, with {percent} risk of a mine.",
        percent=_percent(risk),
    )
    lesson = guessing_lesson(risk)
    first = _step(tr("No square is provably safe, so you have to guess."), lesson)
    return {"steps": [first, _step(_with_flag_note(words, rows, square), lesson, guess=[square])]}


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
        "note": tr(
            "This position is too tangled to count exactly, "
            "so only what one or two numbers prove is shown."
        ),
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
        return _Loss("mistake", tr("Avoidable: this layout had a ringed square to start on."))
    try:
        if proof := explain(rows, seen.size.mines):
            words = (
                tr(
                    "Avoidable: your chord trusted a wrong flag, "
                    "and there was a provably safe square."
                )
                if seen.chorded
                else tr("Avoidable: there was a provably safe square.")
            )
            return _Loss("mistake", words, _proof_step(rows, proof), proof.pattern)

        from sapper.solver.analysis import analyse

        analysis = analyse(rows, seen.size.mines)
        best, risk = _best_guess(rows, seen.size.mines)
    except TooHardError:
        words = tr(
            "This position is too tangled to count exactly, so it may have been a forced guess."
        )
        return _Loss("unknown", words)
    if not {*analysis.mines, *find(rows, MINE)}.isdisjoint(hit):
        blame = (
            tr("Avoidable: your chord trusted a wrong flag, and that square was provably a mine.")
            if seen.chorded
            else tr("Avoidable: that square was provably a mine.")
        )
        comparison, better = _better_guess(best, risk, guessing_lesson(risk))
        proved = [
            (row, col)
            for row, col in hit
            if (row, col) in analysis.mines and rows[row][col] != MINE
        ]
        pattern = pattern_of(rows, proved[0], mine=True) if proved else None
        return _Loss("mistake", f"{blame} {comparison}", better, pattern)
    return _forced_guess(rows, analysis.chances, hit, best, seen.chorded)


def _forced_guess(
    rows: Rows, odds: Sequence[Sequence[float]], hit: list[Square], best: Square, chord: bool
) -> _Loss:
    """Offers another square only if its risk is still lower after rounding to a percentage."""

    def risk_at(square: Square) -> float:
        return odds[square[0]][square[1]]

    taken = max(map(risk_at, hit))
    yours, lesson = _percent(taken), guessing_lesson(taken)
    if best in hit and not chord:
        words = tr("A forced guess, {percent} risk, and there was no better one.", percent=yours)
        return _Loss("forced", words, lesson=lesson)
    # The solver's guess also weighs what it would reveal, so it need not be the safest.
    safest = min(find(rows, OPENABLE + FLAG), key=risk_at)
    for square in (best, safest):
        if risk_at(square) < taken and _percent(risk_at(square)) != yours:
            words = (
                tr("A forced guess, {percent} risk on the mine that your chord hit.", percent=yours)
                if chord
                else tr("A forced guess, {percent} risk.", percent=yours)
            )
            offer = _better_guess if square == best else _safer_guess
            comparison, step = offer(square, risk_at(square), "guessing")
            return _Loss("forced", f"{words} {comparison}", step, "guessing")
    if chord:
        words = tr(
            "A forced guess, {percent} risk on the mine that your chord hit, "
            "and no square was noticeably safer.",
            percent=yours,
        )
    else:
        words = tr(
            "A forced guess, {percent} risk, and no square was noticeably safer.", percent=yours
        )
    return _Loss("forced", words, lesson=lesson)


def _better_guess(square: Square, risk: float, lesson: Lesson) -> tuple[str, HintStep]:
    """A sentence for the verdict, which names no square, and the step that shows the square."""
    percent = _percent(risk)
    shown = tr("The best guess was the ringed square, with {percent} risk.", percent=percent)
    words = tr("The best guess had {percent} risk.", percent=percent)
    return words, _step(shown, lesson, guess=[square])


def _safer_guess(square: Square, risk: float, lesson: Lesson) -> tuple[str, HintStep]:
    percent = _percent(risk)
    shown = tr("The safest guess was the ringed square, with {percent} risk.", percent=percent)
    words = tr("The safest guess had {percent} risk.", percent=percent)
    return words, _step(shown, lesson, guess=[square])


def _best_guess(rows: Rows, mines: int) -> tuple[Square, float]:
    from sapper.solver.analysis import analyse, best_moves

    row, col = best_moves(rows, mines)[0]
    return (row, col), analyse(rows, mines).chances[row][col]


def _area_step(rows: Rows, proof: Proof) -> HintStep:
    if proof.counts:
        return _step(tr("There is a safe square. Think about how many mines are left."), "counting")
    grid = Grid.of(rows)
    area = {near for number in proof.numbers for near in (number, *grid.around(number))}
    words = tr("There is a safe square in the dotted area.")
    if _flags_on_safe(rows, proof):
        words += " " + tr("Do not trust your flags there.")
    step = _step(words, proof.pattern, area=sorted(area))
    return {**step, "spoken": tr("Look near {square}.", square=spell(min(proof.numbers)))}


def _proof_step(rows: Rows, proof: Proof) -> HintStep:
    words = proof.words
    if wrong := _flags_on_safe(rows, proof):
        words += " " + trn("Your flag there is wrong.", "Your flags there are wrong.", wrong)
    numbers = [(*square, letter) for square, letter in proof.numbers.items()]
    return _step(words, proof.pattern, numbers=numbers, mines=proof.mines, safe=proof.safe)


def _step(words: str, lesson: Lesson | None = None, **lights: Unpack[Highlights]) -> HintStep:
    ringed = [*lights.get("safe", ()), *lights.get("guess", ())]
    places = [tr("Ringed: {square}.", square=spell(square)) for square in ringed[:8]]
    for row, col, letter in sorted(lights.get("numbers", ()), key=lambda number: number[2]):
        if letter:
            places.append(tr("{letter} is {square}.", letter=letter, square=spell((row, col))))
    return {
        "words": words,
        "lights": lights,
        "spoken": " ".join(places),
        "pattern": _pattern(lesson),
        "lesson": lesson,
    }


def _with_flag_note(words: str, rows: Rows, square: Square) -> str:
    if rows[square[0]][square[1]] == FLAG:
        return words + " " + tr("Take your flag off it first.")
    return words


def _pattern(lesson: Lesson | None) -> Pattern | None:
    return lesson if lesson in PATTERNS else None


def _flags_on_safe(rows: Rows, proof: Proof) -> int:
    return sum(rows[row][col] == FLAG for row, col in proof.safe)


def _with_mines(rows: Rows, hit: Iterable[Square]) -> Rows:
    """Marks the mines that were hit. An undo covers them again, but the player knows them."""
    return paint(rows, [(row, col, MINE) for row, col in hit])


def _percent(chance: float) -> str:
    percent = int(chance * 100 + 0.5)
    if percent < 1:
        return trp("a risk, as {percent} in a sentence", "under 1%")
    if percent > 99:
        return trp("a risk, as {percent} in a sentence", "over 99%")
    return format_number(percent / 100, ".0%")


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
