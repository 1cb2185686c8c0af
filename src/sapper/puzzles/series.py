"""The different puzzles that follow from one seed, for the command and for booklets."""

import re
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal, TypeVar, get_args

from sapper.core.grid import Grid
from sapper.core.i18n import msgid, tr, trn
from sapper.puzzles.kinds import make
from sapper.puzzles.puzzle import Clues, Difficulty, KindName, Puzzle, PuzzleError, parse_size

Paper = Literal["a4", "letter"]
Word = TypeVar("Word", bound=str)

MAX_SEED = 40
"""Characters."""
MAX_REPEATS = 1000


@dataclass(frozen=True, slots=True)
class SeriesOptions:
    kind: KindName
    grid: Grid
    difficulty: Difficulty
    count: int
    seed: str
    paper: Paper

    @classmethod
    def parse(
        cls, *, kind: str, size: str, difficulty: str, count: str, seed: str, paper: str, most: int
    ) -> "SeriesOptions":
        """Checks options as they were typed, for up to `most` puzzles. A missing seed is random."""
        return cls(
            _one_of(
                get_args(KindName), kind, msgid("The kind must be mines or lights, not {text}.")
            ),
            parse_size(size),
            _one_of(
                get_args(Difficulty),
                difficulty,
                msgid("The difficulty must be easy, medium or hard, not {text}."),
            ),
            _parse_count(count.strip(), most),
            _parse_seed(seed.strip()),
            _one_of(get_args(Paper), paper, msgid("The paper must be a4 or letter, not {text}.")),
        )


@dataclass(frozen=True, slots=True)
class NumberedPuzzle:
    number: int
    seed: str
    """Gives this puzzle by itself."""
    puzzle: Puzzle


class Series:
    """Collects distinct puzzles. The caller generates each, so that it can use another process."""

    def __init__(self, options: SeriesOptions) -> None:
        self._options = options
        self._tries = 0
        self._seen: set[Clues] = set()
        self.puzzles: list[NumberedPuzzle] = []

    def tasks(self) -> Iterator[Callable[[], Puzzle]]:
        """Each task's puzzle goes to `add` before the next task is taken."""
        options = self._options
        while len(self.puzzles) < options.count:
            if self._tries - len(self.puzzles) > MAX_REPEATS:
                raise PuzzleError(
                    tr(
                        "Only {found} different puzzles of this size and difficulty were found: "
                        "ask for fewer, or for larger ones.",
                        found=len(self.puzzles),
                    )
                )
            self._tries += 1
            yield partial(make, options.kind, options.grid, options.difficulty, self._seed)

    def add(self, puzzle: Puzzle) -> NumberedPuzzle | None:
        """None for a puzzle that the series has already."""
        if puzzle.clues in self._seen:
            return None
        self._seen.add(puzzle.clues)
        self.puzzles.append(NumberedPuzzle(len(self.puzzles) + 1, self._seed, puzzle))
        return self.puzzles[-1]

    @property
    def _seed(self) -> str:
        return self._options.seed if self._tries == 1 else f"{self._options.seed}-{self._tries}"


def _one_of(words: tuple[Word, ...], text: str, refusal: str) -> Word:
    for word in words:
        if word == text.strip().lower():
            return word
    raise PuzzleError(tr(refusal, text=repr(text[:40])))


def _parse_count(text: str, most: int) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= most):
        raise PuzzleError(
            tr("The count must be from 1 to {most:,}, not {text}.", most=most, text=repr(text[:40]))
        )
    return int(text)


def _parse_seed(text: str) -> str:
    # A later puzzle's own seed has its number as a suffix, and must be accepted too.
    if len(re.sub(r"-[0-9]{1,4}$", "", text)) > MAX_SEED or not text.isprintable():
        raise PuzzleError(
            trn(
                "A seed can have at most {count} character, all of them printable.",
                "A seed can have at most {count} characters, all of them printable.",
                MAX_SEED,
            )
        )
    return text or str(secrets.randbelow(10**9))
