"""The simplest next step, with its reason in plain words."""

from collections.abc import Set

from sapper.core.grid import Rows, Square, spell
from sapper.core.i18n import tr, trn, trp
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
        reason = trn(
            "The total of {count} mine is reached, so every unmarked square is safe.",
            "The total of {count} mines is reached, so every unmarked square is safe.",
            total,
        )
        return Step(Marks(ruled_out=rest), frozenset(), reason)
    if left != len(rest):
        return None
    if left == 2:
        reason = tr(
            "The total needs 2 more mines, with only 2 unmarked squares left, so both of "
            "those are mines."
        )
    else:
        reason = trn(
            "The total needs {count} more mine, with only {count} unmarked square left, so "
            "{square} is a mine.",
            "The total needs {count} more mines, with only {count} unmarked squares left, so "
            "all of those are mines.",
            left,
            square=spell(min(rest)),
        )
    return Step(Marks(placed=rest), frozenset(), reason)


def _explain_one(rows: Rows, deducer: Deducer, step: Deduction) -> str:
    [number] = step.crowded + step.full
    value = _value(rows, number)
    clue = {"number": value, "place": spell(number)}
    if not value:
        return tr("The 0 at {place} touches no mine, so every square around it is safe.", **clue)
    if not step.mines:
        return trn(
            "The {number} at {place} already has its mine, so every other square around it "
            "is safe.",
            "The {number} at {place} already has its {count} mines, so every other square "
            "around it is safe.",
            value,
            **clue,
        )
    left, square = len(step.mines), spell(min(step.mines))
    if left == value == 2:
        return tr(
            "The 2 at {place} needs 2 mines and has only 2 unmarked squares around it, so "
            "both of those are mines.",
            **clue,
        )
    if left == 2:
        return tr(
            "The {number} at {place} needs 2 more mines and has only 2 unmarked squares "
            "around it, so both of those are mines.",
            **clue,
        )
    if left == value:
        return trn(
            "The {number} at {place} needs {count} mine and has only {count} unmarked square "
            "around it, so {square} is a mine.",
            "The {number} at {place} needs {count} mines and has only {count} unmarked "
            "squares around it, so all of those are mines.",
            left,
            square=square,
            **clue,
        )
    return trn(
        "The {number} at {place} needs {count} more mine and has only {count} unmarked "
        "square around it, so {square} is a mine.",
        "The {number} at {place} needs {count} more mines and has only {count} unmarked "
        "squares around it, so all of those are mines.",
        left,
        square=square,
        **clue,
    )


def _explain_comparison(rows: Rows, deducer: Deducer, step: Deduction) -> str:
    sentences = [_needs(rows, deducer, step.crowded), _needs(rows, deducer, step.full)]
    crowded, full = _short_names(rows, step)
    sides = {"clues": crowded, "other_clues": full}
    shared = sum(deducer.clues[number].mines for number in step.full)
    safe = len(step.safe)
    if not step.mines:
        sentences += [
            trn(
                "Every unmarked square around {clues} also touches {other_clues}, which can take "
                "no more than {count} mine.",
                "Every unmarked square around {clues} also touches {other_clues}, which can take "
                "no more than {count} mines.",
                shared,
                **sides,
            ),
            trn(
                "So {square} is safe.",
                "So the {count} other unmarked squares around {clues} are safe.",
                safe,
                clues=full,
                square=spell(min(step.safe)),
            ),
        ]
        return " ".join(sentences)
    sentences += [_leaves(shared, len(step.mines), sides), _mined(step.mines)]
    if safe:
        sentences.append(
            trn(
                "The shared squares must then hold all that {clues} can take, so {square} is safe.",
                "The shared squares must then hold all that {clues} can take, so the {count} "
                "other unmarked squares around {clues} are safe.",
                safe,
                clues=full,
                square=spell(min(step.safe)),
            )
        )
    return " ".join(sentences)


def _value(rows: Rows, number: Square) -> int:
    return int(rows[number[0]][number[1]])


def _short_names(rows: Rows, step: Deduction) -> tuple[str, str]:
    """For the crowded side and the full one, once both have been named in that order."""
    first = trp("fills {clues} in a hint", "the first number")
    if len(step.crowded) > 1:
        return trp("fills {clues} in a hint", "the first two numbers"), trp(
            "fills {clues} in a hint", "the third number"
        )
    if len(step.full) > 1:
        return first, trp("fills {clues} in a hint", "the last two numbers")
    values = _value(rows, step.crowded[0]), _value(rows, step.full[0])
    if values[0] == values[1]:
        return first, trp("fills {clues} in a hint", "the second number")
    crowded, full = (
        trp("fills {clues} in a hint", "the {number}", number=value) for value in values
    )
    return crowded, full


def _needs(rows: Rows, deducer: Deducer, side: tuple[Square, ...]) -> str:
    left = sum(deducer.clues[number].mines for number in side)
    begun = left < sum(_value(rows, number) for number in side)
    clues = {"number": _value(rows, side[0]), "place": spell(side[0])}
    if len(side) == 1 and begun:
        return trn(
            "The {number} at {place} needs {count} more mine.",
            "The {number} at {place} needs {count} more mines.",
            left,
            **clues,
        )
    if len(side) == 1:
        return trn(
            "The {number} at {place} needs {count} mine.",
            "The {number} at {place} needs {count} mines.",
            left,
            **clues,
        )
    clues |= {"other_number": _value(rows, side[1]), "other_place": spell(side[1])}
    if begun:
        return trn(
            "The {number} at {place} and the {other_number} at {other_place} need {count} "
            "more mine between them.",
            "The {number} at {place} and the {other_number} at {other_place} need {count} "
            "more mines between them.",
            left,
            **clues,
        )
    return trn(
        "The {number} at {place} and the {other_number} at {other_place} need {count} "
        "mine between them.",
        "The {number} at {place} and the {other_number} at {other_place} need {count} "
        "mines between them.",
        left,
        **clues,
    )


def _leaves(shared: int, left: int, sides: dict[str, str]) -> str:
    if left == 1:
        return trn(
            "Because of {other_clues}, the shared squares hold at most {count} mine, which "
            "leaves 1 for the only other unmarked square around {clues}.",
            "Because of {other_clues}, the shared squares hold at most {count} mines, which "
            "leaves 1 for the only other unmarked square around {clues}.",
            shared,
            **sides,
        )
    return trn(
        "Because of {other_clues}, the shared squares hold at most {count} mine, which "
        "leaves {left} for the {left} other unmarked squares around {clues}.",
        "Because of {other_clues}, the shared squares hold at most {count} mines, which "
        "leaves {left} for the {left} other unmarked squares around {clues}.",
        shared,
        left=left,
        **sides,
    )


def _mined(squares: Set[Square]) -> str:
    if len(squares) == 1:
        return tr("So {square} is a mine.", square=spell(min(squares)))
    return (
        tr("So both of those are mines.") if len(squares) == 2 else tr("So all of those are mines.")
    )
