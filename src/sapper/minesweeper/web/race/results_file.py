"""A race's results as a spreadsheet: a row for each racer, in the order of the standings."""

import io

from defusedcsv import csv

from sapper.minesweeper.race import scoring
from sapper.minesweeper.race.events import Placing
from sapper.minesweeper.race.state import RaceState
from sapper.minesweeper.web.race import racer_names

_ROUND_COLUMNS = ("place", "points", "seconds", "progress", "mines_hit")


def as_csv(race: RaceState) -> str:
    names, totals = racer_names.shown(race), scoring.totals(race)
    finished = [round_.placings for round_ in race.rounds if round_.placings is not None]
    headings = ["standing", "name", "computer", "points", "total_seconds"]
    for number in range(1, len(finished) + 1):
        headings += [f"round_{number}_{column}" for column in _ROUND_COLUMNS]
    text = io.StringIO()
    text.write("\ufeff")  # Without this mark, Excel misreads names that are not ASCII.
    writer = csv.writer(text)
    writer.writerow(headings)
    for seat, total in sorted(totals.items(), key=lambda item: item[1].standing):
        computer = race.seats[seat].computer
        row: list[object] = [total.standing, names[seat], computer]
        row += [total.points, total.total_ms / 1000]
        for placings in finished:
            row += _cells(next((it for it in placings if it.seat == seat), None))
        writer.writerow(row)
    return text.getvalue()


def _cells(placing: Placing | None) -> list[object]:
    if placing is None:
        return [None] * len(_ROUND_COLUMNS)
    seconds = None if placing.time_ms is None else placing.time_ms / 1000
    return [placing.place, placing.points, seconds, placing.progress, placing.mines_hit]
