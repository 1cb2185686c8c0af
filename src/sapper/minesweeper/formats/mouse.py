"""Turns a recording's presses and releases into clicks, as classic Minesweeper does.

`lc` and `lr` are the left button's press and release, and so on for right and middle. `sc` is a
left press with Shift, and `mt` turns question marks on or off. From EVF come `l`, `r` and `m` (the
button changes state), `both` (the other button goes down too) and `flag` (placed before the start).
"""

from collections.abc import Callable, Iterator

from sapper.core.grid import Rows, Square
from sapper.minesweeper import events as ev
from sapper.minesweeper.formats.recording import Recording
from sapper.minesweeper.state import COVERED, FLAG, QUESTION

Click = tuple[int, ev.Open | ev.Chord | ev.Mark]


def clicks(recording: Recording, board: Callable[[], Rows]) -> Iterator[Click]:
    """Counts as Arbiter does. `board` must show the effect of every click yielded so far."""
    mouse = _Mouse(board, recording.question_marks, recording.left_chords)
    grid, px = recording.layout.grid, recording.square_px
    for ms, kind, x, y in recording.actions:
        if kind != "mv":
            square = (y // px, x // px)
            yield from mouse.act(ms, kind, square if square in grid else None)


class _Mouse:
    def __init__(self, board: Callable[[], Rows], question_marks: bool, left_chords: bool) -> None:
        self._board = board
        self._question_marks = question_marks
        self._left_chords = left_chords
        self._held: set[str] = set()
        self._chord_armed = False
        self._left_used_by_chord = False
        self._pending_right: list[Click] = []
        """A right press that marked nothing. It counts only if no chord comes of it."""

    def act(self, ms: int, kind: str, square: Square | None) -> list[Click]:
        if kind == "both":
            kind = "rc" if "l" in self._held else "lc"
        elif kind in ("l", "r", "m"):
            kind += "r" if kind in self._held else "c"
        if kind == "mt":
            self._question_marks = not self._question_marks
            return []
        if kind == "flag":
            return [(ms, ev.Mark(square, "F"))] if square else []
        if kind.endswith("c"):
            return self._press(ms, kind[0], square)
        return self._release(ms, kind[0], square)

    def _press(self, ms: int, button: str, square: Square | None) -> list[Click]:
        self._held.add("l" if button == "s" else button)
        if button == "m":
            return []
        if button == "s" or self._held >= {"l", "r"}:
            self._chord_armed, self._pending_right = True, []
        elif button == "l":
            self._chord_armed = self._left_used_by_chord = False
        elif square:
            cycle: dict[str, ev.Marking] = {
                COVERED: "F",
                FLAG: "?" if self._question_marks else "H",
                QUESTION: "H",
            }
            if mark := cycle.get(self._board()[square[0]][square[1]]):
                return [(ms, ev.Mark(square, mark))]
            self._pending_right = [(ms, ev.Mark(square, "F"))]
        return []

    def _release(self, ms: int, button: str, square: Square | None) -> list[Click]:
        was_held = button in self._held
        self._held.discard(button)
        if button == "m" or self._chord_armed:
            self._chord_armed, self._left_used_by_chord = False, "l" in self._held
            return [(ms, ev.Chord(square))] if square else []
        if button == "r":
            counted, self._pending_right = self._pending_right, []
            return counted
        if not square or not was_held or self._left_used_by_chord:
            return []
        chords = self._left_chords and self._board()[square[0]][square[1]].isdigit()
        return [(ms, ev.Chord(square) if chords else ev.Open(square))]
