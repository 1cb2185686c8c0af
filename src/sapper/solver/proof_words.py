"""The sentences of a proof.

Each case is a whole sentence, because its parts inflect together in other languages. A sentence
with two counts is one message for each case of the second count.
"""

from collections.abc import Collection, Iterable, Sequence
from string import ascii_uppercase

from sapper.core.grid import Square
from sapper.core.i18n import join_list, tr, trn

LETTERED = 8
"""A sentence about more numbers than this gives their count in place of their letters."""


def mines_left(left: int, marked: int) -> str:
    if marked and left:
        return trn(
            "Count the mines: besides the {marked} marked, {count} is left.",
            "Count the mines: besides the {marked} marked, {count} are left.",
            left,
            marked=marked,
        )
    if marked:
        return tr("Count the mines: besides the {marked} marked, none is left.", marked=marked)
    if left:
        return trn("Count the mines: {count} is left.", "Count the mines: {count} are left.", left)
    return tr("Count the mines: none is left.")


def so_safe(safe: int) -> str:
    return trn("So the ringed square is safe.", "So the ringed squares are safe.", safe)


class NumberWords:
    """The sentences about numbers, which get their letters in the order of their first mention."""

    def __init__(self, rows: Sequence[str], numbers: Iterable[Square]) -> None:
        self._rows = rows
        self.letters = dict.fromkeys(sorted(numbers), "")
        self._unused = iter(ascii_uppercase)

    def starved(self, numbers: Collection[Square], marked: int) -> str:
        """Each number brings a mine of its own, so several numbers mean several mines."""
        if len(numbers) > 1:
            return tr(
                "The numbers at {letters} each have no covered square to spare, so the marked "
                "ones are mines.",
                letters=self._list(numbers),
            )
        return trn(
            "The {number} at {letter} has no covered square to spare, so the marked square is a "
            "mine.",
            "The {number} at {letter} has no covered square to spare, so the marked ones are "
            "mines.",
            marked,
            **self._name(*numbers),
        )

    def cannot_share(self, full: Square, crowded: Square, marked: int) -> str:
        return trn(
            "The {number} at {letter} cannot share all the mines of the {other_number} at "
            "{other_letter}, so the marked square is a mine.",
            "The {number} at {letter} cannot share all the mines of the {other_number} at "
            "{other_letter}, so the marked ones are mines.",
            marked,
            **self._name_both(full, crowded),
        )

    def force(self, numbers: Collection[Square], marked: int) -> str:
        """For two numbers or more."""
        if len(numbers) <= LETTERED:
            return trn(
                "The numbers at {letters} force the marked mine.",
                "The numbers at {letters} force the marked mines.",
                marked,
                letters=self._list(numbers),
            )
        if marked == 1:
            return trn(
                "The {count} outlined number forces the marked mine.",
                "The {count} outlined numbers force the marked mine.",
                len(numbers),
            )
        return trn(
            "The {count} outlined number forces the marked mines.",
            "The {count} outlined numbers force the marked mines.",
            len(numbers),
        )

    def must_share(self, crowded: Square, full: Square, mines: int, *, at_least: bool) -> str:
        if at_least:
            return trn(
                "The {number} at {letter} needs at least {count} mine in the squares that it "
                "shares with the {other_number} at {other_letter}.",
                "The {number} at {letter} needs at least {count} mines in the squares that it "
                "shares with the {other_number} at {other_letter}.",
                mines,
                **self._name_both(crowded, full),
            )
        return trn(
            "The {number} at {letter} needs {count} mine in the squares that it shares with the "
            "{other_number} at {other_letter}.",
            "The {number} at {letter} needs {count} mines in the squares that it shares with the "
            "{other_number} at {other_letter}.",
            mines,
            **self._name_both(crowded, full),
        )

    def fills(self, full: Square, safe: int, with_marked: int = 0) -> str:
        if with_marked > 1:
            return trn(
                "With the marked mines, that fills the {number} at {letter}, so the ringed "
                "square is safe.",
                "With the marked mines, that fills the {number} at {letter}, so the ringed "
                "squares are safe.",
                safe,
                **self._name(full),
            )
        if with_marked:
            return trn(
                "With the marked mine, that fills the {number} at {letter}, so the ringed "
                "square is safe.",
                "With the marked mine, that fills the {number} at {letter}, so the ringed "
                "squares are safe.",
                safe,
                **self._name(full),
            )
        return trn(
            "That fills the {number} at {letter}, so the ringed square is safe.",
            "That fills the {number} at {letter}, so the ringed squares are safe.",
            safe,
            **self._name(full),
        )

    def already_full(self, full: Square, safe: int) -> str:
        return trn(
            "The {number} at {letter} has no mine left to find, so the ringed square is safe.",
            "The {number} at {letter} has no mine left to find, so the ringed squares are safe.",
            safe,
            **self._name(full),
        )

    def contradict(self, numbers: Collection[Square]) -> str:
        """For two numbers or more, since what one number proves is a simple step."""
        if len(numbers) > LETTERED:
            return trn(
                "With a mine on the ringed square, the {count} outlined number could not be met. "
                "So it is safe.",
                "With a mine on the ringed square, the {count} outlined numbers could not all be "
                "met. So it is safe.",
                len(numbers),
            )
        return tr(
            "With a mine on the ringed square, the numbers at {letters} could not all be met. So "
            "it is safe.",
            letters=self._list(numbers),
        )

    def need_the_last_mine(self, numbers: Collection[Square], safe: int) -> str:
        if len(numbers) == 1:
            return trn(
                "The {number} at {letter} needs it, so the ringed square is safe.",
                "The {number} at {letter} needs it, so the ringed squares are safe.",
                safe,
                **self._name(*numbers),
            )
        if len(numbers) <= LETTERED:
            return trn(
                "The numbers at {letters} need it, so the ringed square is safe.",
                "The numbers at {letters} need it, so the ringed squares are safe.",
                safe,
                letters=self._list(numbers),
            )
        if safe == 1:
            return trn(
                "The {count} outlined number needs it, so the ringed square is safe.",
                "The {count} outlined numbers need it, so the ringed square is safe.",
                len(numbers),
            )
        return trn(
            "The {count} outlined number needs it, so the ringed squares are safe.",
            "The {count} outlined numbers need it, so the ringed squares are safe.",
            len(numbers),
        )

    def need_all_mines(self, numbers: Collection[Square], safe: int) -> str:
        if len(numbers) == 1:
            return trn(
                "The {number} at {letter} needs them all, so the ringed square is safe.",
                "The {number} at {letter} needs them all, so the ringed squares are safe.",
                safe,
                **self._name(*numbers),
            )
        if len(numbers) <= LETTERED:
            return trn(
                "The numbers at {letters} need them all, so the ringed square is safe.",
                "The numbers at {letters} need them all, so the ringed squares are safe.",
                safe,
                letters=self._list(numbers),
            )
        if safe == 1:
            return trn(
                "The {count} outlined number needs them all, so the ringed square is safe.",
                "The {count} outlined numbers need them all, so the ringed square is safe.",
                len(numbers),
            )
        return trn(
            "The {count} outlined number needs them all, so the ringed squares are safe.",
            "The {count} outlined numbers need them all, so the ringed squares are safe.",
            len(numbers),
        )

    def exceed_the_total(self, numbers: Collection[Square]) -> str:
        if len(numbers) == 1:
            return tr(
                "With a mine on the ringed square, the {number} at {letter} would need more than "
                "that, so it is safe.",
                **self._name(*numbers),
            )
        if len(numbers) <= LETTERED:
            return tr(
                "With a mine on the ringed square, the numbers at {letters} would need more than "
                "that, so it is safe.",
                letters=self._list(numbers),
            )
        return trn(
            "With a mine on the ringed square, the {count} outlined number would need more than "
            "that, so it is safe.",
            "With a mine on the ringed square, the {count} outlined numbers would need more than "
            "that, so it is safe.",
            len(numbers),
        )

    def miss_the_total(self, numbers: Collection[Square]) -> str:
        if len(numbers) == 1:
            return tr(
                "With a mine on the ringed square, the {number} at {letter} could not be met with "
                "that total, so it is safe.",
                **self._name(*numbers),
            )
        if len(numbers) <= LETTERED:
            return tr(
                "With a mine on the ringed square, the numbers at {letters} could not be met with "
                "that total, so it is safe.",
                letters=self._list(numbers),
            )
        return trn(
            "With a mine on the ringed square, the {count} outlined number could not be met with "
            "that total, so it is safe.",
            "With a mine on the ringed square, the {count} outlined numbers could not be met with "
            "that total, so it is safe.",
            len(numbers),
        )

    def _name(self, number: Square) -> dict[str, str]:
        return {"number": self._rows[number[0]][number[1]], "letter": self._letter(number)}

    def _name_both(self, first: Square, other: Square) -> dict[str, str]:
        return self._name(first) | {f"other_{key}": it for key, it in self._name(other).items()}

    def _list(self, numbers: Iterable[Square]) -> str:
        return join_list([self._letter(number) for number in sorted(numbers)])

    def _letter(self, number: Square) -> str:
        self.letters[number] = self.letters[number] or next(self._unused)
        return self.letters[number]
