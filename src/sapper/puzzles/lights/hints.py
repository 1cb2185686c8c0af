"""The simplest next step, told in words."""

from functools import reduce

from sapper.core.grid import spell
from sapper.core.i18n import msgid, tr, trn, trp
from sapper.puzzles.lights.board import Board, Position, bits
from sapper.puzzles.lights.reasoning import SHORT_CHAIN, Finding, Reasoner, Refutation, Rule
from sapper.puzzles.puzzle import Clues, Marks, Step

LONGEST_CHAIN = 8
"""A longer chain of easy steps is a search, and no help to read."""

Values = dict[str, str | int]


def next_step(clues: Clues, marks: Marks) -> Step | None:
    board = Board.of(clues.rows)
    position, reasoner = board.marked(marks), Reasoner(board)
    places = [*bits(board.numbered), *bits(position.dark)]
    easy = [reasoner.easy(position, clue) for clue in places]
    findings = [finding for finding in easy if finding] or list(reasoner.medium(position))
    if not all(finding.lamps | finding.ruled_out for finding in findings):
        return None
    if findings:
        # Lamps come first: their light rules out squares that would each have needed a mark.
        finding = min(findings, key=lambda found: not found.lamps)
        return Step(
            Marks(board.squares(finding.lamps), board.squares(finding.ruled_out)),
            board.squares(_evidence(board, position, finding)),
            _reason(board, position, finding),
        )
    refutations = (reasoner.refute(position, at, 2 * SHORT_CHAIN) for at in bits(position.free))
    shortest = min(filter(None, refutations), key=lambda found: len(found.chain), default=None)
    if shortest is None or len(shortest.chain) > LONGEST_CHAIN + 1:
        return None
    return _what_if(board, shortest)


def _evidence(board: Board, position: Position, finding: Finding) -> int:
    clue, scope = 1 << finding.clue, board.scope[finding.clue]
    match finding.rule:
        case Rule.FULL:
            return clue | scope & position.lamps
        case Rule.ONLY_SOURCE:
            return clue | scope & ~position.free
        case Rule.PAIR:
            return clue | 1 << finding.partner | scope & board.scope[finding.partner]
        case _:
            return clue | scope & position.free & ~finding.lamps


def _reason(board: Board, position: Position, finding: Finding) -> str:
    words = _values(board, finding)
    match finding.rule:
        case Rule.FULL if board.wants[finding.clue] == 0:
            return tr("No lamp may stand beside the 0 at {place}.", **words)
        case Rule.FULL:
            has = board.wants[finding.clue]
            return trn(
                "The {number} at {place} already has its {amount} lamp, so no other goes beside "
                "it.",
                "The {number} at {place} already has its {amount} lamps, so no other goes beside "
                "it.",
                has,
                amount=_amount(has),
                **words,
            )
        case Rule.ONLY_SOURCE if finding.lamps == 1 << finding.clue:
            return tr(
                "No other square can still light the square at {place}, so it needs a lamp of "
                "its own.",
                **words,
            )
        case Rule.ONLY_SOURCE:
            return tr(
                "The only place left from which to light the square at {place} is {lamps}.", **words
            )
        case Rule.WOULD_DARKEN:
            return tr(
                "A lamp at {ruled_out} would shine on every place left from which to light the "
                "square at {place}, which would stay dark. So no lamp goes there.",
                **words,
            )
        case _:
            return _needs_reason(board, position, finding)


def _needs_reason(board: Board, position: Position, finding: Finding) -> str:
    """A reason that says how many lamps a number lacks, with "more" if it has some."""
    lacking = board.lacking(position, finding.clue)
    more = lacking < board.wants[finding.clue]
    words = _values(board, finding) | {"amount": _amount(lacking)}
    match finding.rule:
        case Rule.JUST_ENOUGH if more:
            return trn(
                "The {number} at {place} needs {amount} more lamp, and the only place left for "
                "it is {lamps}.",
                "The {number} at {place} needs {amount} more lamps and has just that many places "
                "left, so each gets one.",
                lacking,
                **words,
            )
        case Rule.JUST_ENOUGH:
            return trn(
                "The {number} at {place} needs {amount} lamp, and the only place left for it is "
                "{lamps}.",
                "The {number} at {place} needs {amount} lamps and has just that many places "
                "left, so each gets one.",
                lacking,
                **words,
            )
        case Rule.WOULD_STARVE if more:
            return trn(
                "A lamp at {all_ruled_out} would light two of the places beside the {number} at "
                "{place} and leave it too few, as it needs {amount} more lamp. So no lamp goes "
                "there.",
                "A lamp at {all_ruled_out} would light two of the places beside the {number} at "
                "{place} and leave it too few, as it needs {amount} more lamps. So no lamp goes "
                "there.",
                lacking,
                **words,
            )
        case Rule.WOULD_STARVE:
            return trn(
                "A lamp at {all_ruled_out} would light two of the places beside the {number} at "
                "{place} and leave it too few, as it needs {amount} lamp. So no lamp goes there.",
                "A lamp at {all_ruled_out} would light two of the places beside the {number} at "
                "{place} and leave it too few, as it needs {amount} lamps. So no lamp goes there.",
                lacking,
                **words,
            )
    words |= {
        "other_number": board.wants[finding.partner],
        "other_place": spell(board.square(finding.partner)),
    }
    if not finding.lamps:
        return _fills_both(lacking, more, words)
    room = board.lacking(position, finding.partner)
    sentences = [
        _shares_too_few(lacking, more, room, words),
        tr("So a lamp goes at {lamps}.", **words),
    ]
    if finding.ruled_out:
        sentences.append(
            tr(
                "The shared squares must supply the rest, which fills the {other_number}, so no "
                "lamp goes at {ruled_out}.",
                **words,
            )
        )
    return " ".join(sentences)


def _fills_both(lacking: int, more: bool, words: Values) -> str:
    if more:
        premise = trn(
            "The {number} at {place} needs {amount} more lamp, and every place left for that "
            "is also beside the {other_number} at {other_place}.",
            "The {number} at {place} needs {amount} more lamps, and every place left for "
            "that is also beside the {other_number} at {other_place}.",
            lacking,
            **words,
        )
    else:
        premise = trn(
            "The {number} at {place} needs {amount} lamp, and every place left for that is "
            "also beside the {other_number} at {other_place}.",
            "The {number} at {place} needs {amount} lamps, and every place left for that is "
            "also beside the {other_number} at {other_place}.",
            lacking,
            **words,
        )
    return premise + " " + tr("That fills both, so no lamp goes at {ruled_out}.", **words)


def _shares_too_few(lacking: int, more: bool, room: int, words: Values) -> str:
    words = words | {
        "lamps_shared": trn("{amount} lamp", "{amount} lamps", room, amount=_amount(room))
    }
    if more:
        return trn(
            "The {number} at {place} needs {amount} more lamp, but the squares it shares "
            "with the {other_number} at {other_place} can take only {lamps_shared}.",
            "The {number} at {place} needs {amount} more lamps, but the squares it shares "
            "with the {other_number} at {other_place} can take only {lamps_shared}.",
            lacking,
            **words,
        )
    return trn(
        "The {number} at {place} needs {amount} lamp, but the squares it shares with the "
        "{other_number} at {other_place} can take only {lamps_shared}.",
        "The {number} at {place} needs {amount} lamps, but the squares it shares with "
        "the {other_number} at {other_place} can take only {lamps_shared}.",
        lacking,
        **words,
    )


def _what_if(board: Board, refutation: Refutation) -> Step:
    where = spell(board.square(refutation.place))
    if refutation.supposed_lamp:
        supposed = tr("Suppose there were a lamp at {square}.", square=where)
        verdict = tr("So no lamp goes at {square}.", square=where)
    else:
        supposed = tr("Suppose there were no lamp at {square}.", square=where)
        verdict = tr("So a lamp goes at {lamps}.", lamps=where)
    chain = [_consequence(board, finding) for finding in refutation.chain]
    because = 0
    for finding in refutation.chain:
        because |= 1 << finding.clue | finding.lamps
    follows = Marks(*map(board.squares, refutation.follows))
    return Step(follows, board.squares(because), " ".join([supposed, *chain, verdict]))


def _consequence(board: Board, finding: Finding) -> str:
    words = _values(board, finding)
    match finding.rule:
        case Rule.FULL:
            return tr(
                "Then the {number} at {place} would be full, which rules out {all_ruled_out}.",
                **words,
            )
        case Rule.JUST_ENOUGH:
            return tr("Then the {number} at {place} would need a lamp at {lamps}.", **words)
        case Rule.ONLY_SOURCE if finding.lamps == 1 << finding.clue:
            return tr("Then the square at {place} would need a lamp of its own.", **words)
        case Rule.ONLY_SOURCE:
            return tr("Then only a lamp at {lamps} could light the square at {place}.", **words)
        case Rule.TOO_MANY:
            return tr("Then the {number} at {place} would have too many lamps.", **words)
        case Rule.TOO_FEW:
            return tr(
                "Then the {number} at {place} would have too few places for its lamps.", **words
            )
        case _:
            return tr("Then nothing could light the square at {place}.", **words)


def _values(board: Board, finding: Finding) -> Values:
    """What any sentence about a finding may name."""
    return {
        "number": board.wants[finding.clue],
        "place": spell(board.square(finding.clue)),
        "lamps": _listed(board, finding.lamps, msgid("{square} and one at {next_square}")),
        "ruled_out": _listed(board, finding.ruled_out, msgid("{square} or {next_square}")),
        "all_ruled_out": _listed(board, finding.ruled_out, msgid("{square} and {next_square}")),
    }


def _amount(lamps: int) -> str:
    """As a word, so that it is not mistaken for a clue."""
    return (
        trp("an {amount} of lamps", "one"),
        trp("an {amount} of lamps", "two"),
        trp("an {amount} of lamps", "three"),
        trp("an {amount} of lamps", "four"),
    )[lamps - 1]


def _listed(board: Board, squares: int, pair: str) -> str:
    names = [spell(board.square(place)) for place in bits(squares)] or [""]
    return reduce(lambda first, second: tr(pair, square=first, next_square=second), names)
