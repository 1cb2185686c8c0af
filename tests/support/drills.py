"""Works out the answers to drills, as a page cannot."""

from sqlalchemy import select

from sapper.core.codec import parse
from sapper.core.grid import find
from sapper.minesweeper.school.drills import make_drill
from sapper.minesweeper.school.run import Run
from sapper.store.tables import progress
from tests.support.server import connected


def right_clicks(exercise):
    kind = "flag" if exercise.task == "flag_all" else "dig"
    return [{"kind": kind, "square": square} for square in sorted(exercise.targets)]


def wrong_click(exercise):
    square = min(set(find(exercise.rows, "H")) - exercise.targets)
    return {**right_clicks(exercise)[0], "square": square}


def run_exercise(server):
    """The present drill of the run that was played last."""
    query = select(progress.c.value).filter_by(key="run").order_by(progress.c.updated_ms.desc())
    with connected(server.database) as connection:
        return make_drill(*parse(Run, connection.scalar(query)).drill).exercise
