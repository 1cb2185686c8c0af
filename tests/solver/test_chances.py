import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapper.core.grid import Grid, find
from sapper.minesweeper import choose_moves, generate, probabilities
from sapper.solver.analysis import analyse
from sapper.solver.errors import ImpossibleError, TooHardError
from tests.solver.positions import fitting_layouts, positions

SHARED = Path(__file__).parents[3] / "shared" / "positions.jsonl"


def flat(table):
    return [value for line in table for value in line]


@settings(max_examples=300)
@given(positions(), st.integers(0, 8), st.integers(-2, 2), st.booleans())
def test_chances_and_proofs_equal_brute_force(position, number, more_mines, spoil):
    rows, mines = position
    if spoil:
        mines = max(0, mines + more_mines)
        rows[-1] = rows[-1][:-1] + str(number)
    layouts = fitting_layouts(rows, mines)
    if not layouts:
        with pytest.raises(ImpossibleError):
            probabilities(rows, mines)
        return
    mined = {at: sum(at in layout.mines for layout in layouts) for at in Grid.of(rows)}
    analysis = analyse(rows, mines)
    assert flat(analysis.chances) == pytest.approx([n / len(layouts) for n in mined.values()])
    assert analysis.safe == [at for at in find(rows, "H") if mined[at] == 0]
    assert analysis.mines == [at for at in find(rows, "H") if mined[at] == len(layouts)]


@pytest.mark.skipif(not SHARED.exists(), reason="../shared/positions.jsonl is absent")
def test_the_shared_positions():
    for case in map(json.loads, SHARED.read_text().splitlines()):
        found = probabilities(case["rows"], case["mines"])
        assert flat(found) == pytest.approx(flat(case["probability"]), abs=1e-9), case["name"]


def islands(mines):
    """Lone 1s with 8 squares each, and one linked pair of 1s that holds one mine or two."""
    rows = [list("H" * 100) for _ in range(100)]
    for row in range(1, 60, 3):
        for col in range(1, 60, 3):
            rows[row][col] = "1"
    rows[80][80] = rows[80][82] = "1"
    return ["".join(line) for line in rows], mines


def test_a_frontier_too_long_for_floats():
    rows, mines = islands(2000)
    found, interior, rest = probabilities(rows, mines), 10_000 - 400 * 9 - 15, mines - 400
    shared, apart = 3, 25 * (rest - 1) / (interior - rest + 2)
    assert found[0][0] == pytest.approx(1 / 8)
    assert found[80][81] == pytest.approx(1 / (shared + apart))
    assert sum(flat(found)) == pytest.approx(mines)


def test_only_a_proof_makes_a_square_safe():
    assert (99, 99) in analyse(*islands(401)).safe
    assert analyse(*islands(402)).safe == []


def test_a_chance_too_small_for_a_float_is_not_a_proof():
    # Each link of this chain may hold a mine more, and with so few mines that is most unlikely.
    rows = [list("H" * 100) for _ in range(100)]
    for row in range(1, 40, 4):
        rows[row][1:98:2] = "1" * 49
    analysis = analyse(["".join(line) for line in rows], 500)
    assert analysis.safe == analysis.mines == []
    assert sum(flat(analysis.chances)) == pytest.approx(500)


def mesh():
    truth, rows = generate(60, 60, 1200, seed=1).rows, []
    for row, line in enumerate(truth):
        shown = [row % 2 and col % 2 and mark != "*" for col, mark in enumerate(line)]
        rows.append("".join(mark if show else "H" for mark, show in zip(line, shown, strict=True)))
    return rows


def test_past_the_budget_it_refuses_but_still_plays_what_one_number_proves():
    with pytest.raises(TooHardError, match="too many linked numbers"):
        probabilities(mesh(), 1200)
    moves = choose_moves(mesh(), 1200)
    assert moves
    assert generate(60, 60, 1200, seed=1).mines.isdisjoint(moves)


@pytest.mark.parametrize(
    ("rows", "mines", "reason"),
    [
        (["4H", "HH"], 3, "number at row 1, column 1 cannot be met"),
        (["HHH", "H13", "HHH"], 3, "number at row 2, column [23] cannot be met"),
        (["1H", "HH"], 0, "needs at least 1"),
        (["1H", "HH"], 2, "room for at most 1"),
        (["1H", "HH"], -1, "cannot hold -1 mines"),
        (["1H", "H"], 1, "Row 2 has 1 squares"),
        (["1H", "H9"], 1, "'9' at row 2, column 2"),
        (["1H", "éH"], 1, "'é' at row 2, column 1"),
        ([], 1, "list of rows"),
        (["H" * 101] * 2, 1, "at most 100"),
    ],
)
def test_a_bad_position_names_its_fault(rows, mines, reason):
    with pytest.raises(ValueError, match=reason):
        probabilities(rows, mines)


def test_flags_are_only_opinions_but_found_mines_count():
    assert probabilities(["1F", "FH"], 1) == probabilities(["1H", "HH"], 1)
    assert probabilities(["1*H", "HHH"], 2) == [[0, 1, 0.5], [0, 0, 0.5]]


def test_the_kernels_run_as_plain_python_too():
    chance, cases = random.Random(1), []
    for seed in range(12):
        truth = generate(6, 5, 7, (0, 0), seed=seed).rows
        hide = [[mark == "*" or chance.random() < 0.85 for mark in line] for line in truth]
        cases.append(
            [
                "".join("H" if hidden else mark for mark, hidden in zip(*pair, strict=True))
                for pair in zip(truth, hide, strict=True)
            ]
        )
    cases += [["HHHHHH", "HHHHHH", "HHHHHH", "HHHHHH", "1HHHHH"], ["1HHH", "HHHH", "HH8H", "HHHH"]]
    mines = [7] * 13 + [8]
    script = (
        "import sys; sys.modules['numba'] = None\n"
        "from sapper.minesweeper import choose_moves\n"
        f"print(list(map(choose_moves, {cases}, {mines})))"
    )
    plain = subprocess.run(
        [sys.executable, "-W", "error", "-c", script], capture_output=True, text=True
    )
    assert plain.stdout.strip() == str(list(map(choose_moves, cases, mines))), plain.stderr
