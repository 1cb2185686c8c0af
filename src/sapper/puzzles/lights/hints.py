"""The simplest next step, told in words."""

from sapper.core.grid import spell
from sapper.puzzles.lights.board import Board, Position, bits
from sapper.puzzles.lights.reasoning import SHORT_CHAIN, Finding, Reasoner, Refutation, Rule
from sapper.puzzles.puzzle import Clues, Marks, Step

LONGEST_CHAIN = 8
"""A longer chain of easy steps is a search, and no help to read."""

_LAMPS = ("no lamp", "one lamp", "two lamps", "three lamps", "four lamps")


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
    clue = _name(board, finding.clue)
    lamps, ruled_out = _listed(board, finding.lamps), _listed(board, finding.ruled_out)
    match finding.rule:
        case Rule.FULL if board.wants[finding.clue] == 0:
            return f"No lamp may stand beside {clue}."
        case Rule.FULL:
            has = _LAMPS[board.wants[finding.clue]]
            return f"{clue.capitalize()} already has its {has}, so no other goes beside it."
        case Rule.JUST_ENOUGH:
            needs = _needs(board, position, finding.clue)
            if finding.lamps.bit_count() == 1:
                return f"{clue.capitalize()} {needs}, and the only place left for it is {lamps}."
            return (
                f"{clue.capitalize()} {needs} and has just that many places left, so each gets one."
            )
        case Rule.ONLY_SOURCE if finding.lamps == 1 << finding.clue:
            return f"No other square can still light {clue}, so it needs a lamp of its own."
        case Rule.ONLY_SOURCE:
            return f"The only place left from which to light {clue} is {lamps}."
        case Rule.WOULD_STARVE:
            return (
                f"A lamp at {ruled_out} would light two of the places beside {clue} and leave "
                f"it too few, as it {_needs(board, position, finding.clue)}. So no lamp goes there."
            )
        case Rule.WOULD_DARKEN:
            return (
                f"A lamp at {_listed(board, finding.ruled_out, 'or')} would shine on every place "
                f"left from which to light {clue}, which would stay dark. So no lamp goes there."
            )
        case _:
            return _pair_reason(board, position, finding)


def _pair_reason(board: Board, position: Position, finding: Finding) -> str:
    first, second = _name(board, finding.clue), _name(board, finding.partner)
    needs = _needs(board, position, finding.clue)
    if not finding.lamps:
        return (
            f"{first.capitalize()} {needs}, and every place left for that is also beside {second}. "
            f"That fills both, so no lamp goes at {_listed(board, finding.ruled_out, 'or')}."
        )
    most = _LAMPS[board.lacking(position, finding.partner)]
    reason = (
        f"{first.capitalize()} {needs}, but the squares it shares with {second} can take only "
        f"{most}. So a lamp goes at {_listed(board, finding.lamps, 'and one at')}."
    )
    if finding.ruled_out:
        reason += (
            f" The shared squares must supply the rest, which fills the "
            f"{board.wants[finding.partner]}, so no lamp goes at "
            f"{_listed(board, finding.ruled_out, 'or')}."
        )
    return reason


def _what_if(board: Board, refutation: Refutation) -> Step:
    where = spell(board.square(refutation.place))
    supposed, verdict = ("a", "no") if refutation.supposed_lamp else ("no", "a")
    sentences = [
        f"Suppose there were {supposed} lamp at {where}.",
        *(f"Then {_consequence(board, finding)}." for finding in refutation.chain),
        f"So {verdict} lamp goes at {where}.",
    ]
    because = 0
    for finding in refutation.chain:
        because |= 1 << finding.clue | finding.lamps
    follows = Marks(*map(board.squares, refutation.follows))
    return Step(follows, board.squares(because), " ".join(sentences))


def _consequence(board: Board, finding: Finding) -> str:
    clue, lamps = _name(board, finding.clue), _listed(board, finding.lamps)
    match finding.rule:
        case Rule.FULL:
            return f"{clue} would be full, which rules out {_listed(board, finding.ruled_out)}"
        case Rule.JUST_ENOUGH:
            return f"{clue} would need a lamp at {_listed(board, finding.lamps, 'and one at')}"
        case Rule.ONLY_SOURCE if finding.lamps == 1 << finding.clue:
            return f"{clue} would need a lamp of its own"
        case Rule.ONLY_SOURCE:
            return f"only a lamp at {lamps} could light {clue}"
        case Rule.TOO_MANY:
            return f"{clue} would have too many lamps"
        case Rule.TOO_FEW:
            return f"{clue} would have too few places for its lamps"
        case _:
            return f"nothing could light {clue}"


def _name(board: Board, clue: int) -> str:
    what = "square" if board.white >> clue & 1 else board.wants[clue]
    return f"the {what} at {spell(board.square(clue))}"


def _needs(board: Board, position: Position, number: int) -> str:
    lacking = board.lacking(position, number)
    more = " more " if lacking < board.wants[number] else " "
    return f"needs {_LAMPS[lacking].replace(' ', more)}"


def _listed(board: Board, squares: int, joint: str = "and") -> str:
    return f" {joint} ".join(spell(board.square(place)) for place in bits(squares))
