"""A puzzle as a page sees it: the clues, the marks, and how the two agree."""

from dataclasses import dataclass

from sapper.core.grid import Grid
from sapper.core.i18n import tr, trn, trp
from sapper.puzzles.lights.game_id import to_game_id
from sapper.puzzles.messages import View
from sapper.puzzles.puzzle import TITLES, Clues, Difficulty, KindName, Marks, difficulty_label
from sapper.puzzles.rules import check_marks
from sapper.puzzles.state import State, read_marks


@dataclass(frozen=True, slots=True)
class Observation:
    """What the player knows. It leaves out the seed, from which the solution follows."""

    kind: KindName
    grid: Grid
    difficulty: Difficulty | None
    day: str | None
    clues: Clues | None
    marks: Marks
    solved: bool


def observe(state: State) -> Observation:
    setup, marks = state.setup, read_marks(state.marks)
    return Observation(
        setup.puzzle, state.grid, setup.difficulty, setup.day, state.clues, marks, state.solved
    )


def view(state: State) -> View:
    setup, clues, marks = state.setup, state.clues, read_marks(state.marks)
    progress = check_marks(clues, marks) if clues else None
    return {
        "puzzle": setup.puzzle,
        "width": setup.width,
        "height": setup.height,
        "difficulty": setup.difficulty,
        "day": setup.day,
        "rows": clues.rows if clues else None,
        "total": clues.total if clues else None,
        "game_id": to_game_id(clues) if clues and clues.kind == "lights" else None,
        "marks": state.marks,
        "placed": len(marks.placed),
        "broken": sorted(progress.broken) if progress else [],
        "met": sorted(progress.met) if progress else [],
        "lit": sorted(progress.lit) if progress else [],
        "can_undo": bool(state.past) and not state.solved,
        "can_redo": bool(state.future) and not state.solved,
        "solved": state.solved,
    }


def summary(seen: Observation) -> str:
    source = (
        trp("a daily puzzle's date", "for {day}", day=seen.day)
        if seen.day
        else difficulty_label(seen.difficulty)
    )
    placed, total = len(seen.marks.placed), seen.clues.total if seen.clues else None
    if total is None:
        count = trn("{count} lamp", "{count} lamps", placed)
    else:
        count = trn("{placed} of {count} mine", "{placed} of {count} mines", total, placed=placed)
    return f"{tr(TITLES[seen.kind])} {seen.grid.width}×{seen.grid.height} {source}, {count}"
