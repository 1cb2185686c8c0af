"""A puzzle as a page sees it: the clues, the marks, and how the two agree."""

from sapper.core.game import Json
from sapper.puzzles import lights
from sapper.puzzles.kinds import KINDS, TITLES
from sapper.puzzles.state import State, read_marks


def view(state: State) -> Json:
    order, clues, marks = state.order, state.clues, read_marks(state.marks)
    standing = KINDS[clues.kind].judge(clues, marks) if clues else None
    return {
        "puzzle": order.puzzle,
        "width": order.width,
        "height": order.height,
        "difficulty": order.difficulty,
        "day": order.day,
        "rows": clues.rows if clues else None,
        "total": clues.total if clues else None,
        "game_id": lights.to_game_id(clues) if clues and clues.kind == "lights" else None,
        "marks": state.marks,
        "placed": len(marks.placed),
        "broken": sorted(standing.broken) if standing else [],
        "met": sorted(standing.met) if standing else [],
        "lit": sorted(standing.lit) if standing else [],
        "can_undo": bool(state.past) and not state.solved,
        "can_redo": bool(state.future) and not state.solved,
        "solved": state.solved,
    }


def summary(seen: Json) -> str:
    grade = f"for {seen['day']}" if seen["day"] else seen["difficulty"] or "loaded"
    placed = seen["placed"]
    lamps = f"{placed} lamp{'' if placed == 1 else 's'}"
    count = lamps if seen["total"] is None else f"{placed} of {seen['total']} mines"
    return f"{TITLES[seen['puzzle']]} {seen['width']}×{seen['height']} {grade}, {count}"
