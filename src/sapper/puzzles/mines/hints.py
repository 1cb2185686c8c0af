"""The simplest next step, with its reason in plain words."""

from collections.abc import Set

from sapper.core.grid import Rows, Square, spell
from sapper.puzzles.mines.reasoning import DEPTHS, ONE, Deducer, Deduction
from sapper.puzzles.puzzle import Clues, Marks, Step


def next_step(clues: Clues, marks: Marks) -> Step | None:
    deducer = Deducer.of(clues.rows, marks)
    for depth in DEPTHS:
        steps = [step for number in deducer.clues for step in deducer.steps_at(number, depth)]
        if steps and depth == ONE:
            return _step(steps[0], _explain_one(clues.rows, deducer, steps[0]))
        if steps:
            step = min(steps, key=lambda it: _squares_read(deducer, it))
            return _step(step, _explain_comparison(clues.rows, deducer, step))
        if depth == ONE and (counted := _by_total(clues.total, deducer)):
            return counted
    return None


def _step(step: Deduction, reason: str) -> Step:
    return Step(Marks(step.mines, step.safe), frozenset(step.crowded + step.full), reason)


def _squares_read(deducer: Deducer, step: Deduction) -> int:
    return sum(len(deducer.clues[number].squares) for number in step.crowded + step.full)


def _by_total(total: int | None, deducer: Deducer) -> Step | None:
    rest = frozenset(deducer.undecided)
    if total is None or not rest:
        return None
    left = total - len(deducer.mines)
    if left == 0:
        reason = (
            f"The total of {_count(total, 'mine')} is reached, so every unmarked square is safe."
        )
        return Step(Marks(ruled_out=rest), frozenset(), reason)
    if left == len(rest):
        room = f"only {_count(left, 'unmarked square')} left"
        reason = f"The total needs {_count(left, 'more mine')}, with {room}, so {_mined(rest)}."
        return Step(Marks(placed=rest), frozenset(), reason)
    return None


def _explain_one(rows: Rows, deducer: Deducer, step: Deduction) -> str:
    [number] = step.crowded + step.full
    name = _name(rows, (number,)).capitalize()
    if step.mines:
        room = f"has only {_count(len(step.mines), 'unmarked square')} around it"
        return f"{name} {_needs(rows, deducer, (number,))} and {room}, so {_mined(step.mines)}."
    if not (value := _value(rows, number)):
        return f"{name} touches no mine, so every square around it is safe."
    has = "its mine" if value == 1 else f"its {value} mines"
    return f"{name} already has {has}, so every other square around it is safe."


def _explain_comparison(rows: Rows, deducer: Deducer, step: Deduction) -> str:
    crowded, full = _name(rows, step.crowded), _name(rows, step.full)
    sentences = [
        f"{crowded} {_needs(rows, deducer, step.crowded)}",
        f"{full} {_needs(rows, deducer, step.full)}",
    ]
    crowded, full = _short_names(rows, step)
    shared = sum(deducer.clues[number].mines for number in step.full)
    if step.mines:
        sentences.append(
            f"because of {full}, the shared squares hold at most {_count(shared, 'mine')}, "
            f"which leaves {len(step.mines)} for the {_others(step.mines)} around {crowded}"
        )
        sentences.append(f"so {_mined(step.mines)}")
        if step.safe:
            sentences.append(
                f"the shared squares must then hold all that {full} can take, "
                f"so {_cleared(step.safe, full)}"
            )
    else:
        sentences.append(
            f"every unmarked square around {crowded} also touches {full}, "
            f"which can take no more than {_count(shared, 'mine')}"
        )
        sentences.append(f"so {_cleared(step.safe, full)}")
    return " ".join(f"{sentence.capitalize()}." for sentence in sentences)


def _value(rows: Rows, number: Square) -> int:
    return int(rows[number[0]][number[1]])


def _name(rows: Rows, side: tuple[Square, ...]) -> str:
    return " and ".join(f"the {_value(rows, number)} at {spell(number)}" for number in side)


def _short_names(rows: Rows, step: Deduction) -> tuple[str, str]:
    """For the crowded side and the full one, once both have been named in that order."""
    if len(step.crowded) > 1:
        return "the first two numbers", "the third number"
    if len(step.full) > 1:
        return "the first number", "the last two numbers"
    crowded, full = _value(rows, step.crowded[0]), _value(rows, step.full[0])
    if crowded == full:
        return "the first number", "the second number"
    return f"the {crowded}", f"the {full}"


def _needs(rows: Rows, deducer: Deducer, side: tuple[Square, ...]) -> str:
    left = sum(deducer.clues[number].mines for number in side)
    begun = left < sum(_value(rows, number) for number in side)
    mines = _count(left, "more mine" if begun else "mine")
    return f"needs {mines}" if len(side) == 1 else f"need {mines} between them"


def _others(squares: Set[Square]) -> str:
    return (
        "only other unmarked square"
        if len(squares) == 1
        else f"{len(squares)} other unmarked squares"
    )


def _mined(squares: Set[Square]) -> str:
    if len(squares) == 1:
        return f"{spell(min(squares))} is a mine"
    return "both of those are mines" if len(squares) == 2 else "all of those are mines"


def _cleared(squares: Set[Square], side: str) -> str:
    if len(squares) == 1:
        return f"{spell(min(squares))} is safe"
    return f"the {_others(squares)} around {side} are safe"


def _count(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
