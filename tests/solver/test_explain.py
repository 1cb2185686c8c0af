import random
import re
from dataclasses import replace
from itertools import combinations

import pytest

from sapper.core.grid import Grid, find, paint, to_runs
from sapper.core.i18n import Language, use_language
from sapper.solver import explain as explaining
from sapper.solver.explain import explain
from sapper.solver.layout import Layout


def layouts(rows, numbers, total=None):
    """Brute force: every way to put mines on the covered squares that meets these numbers."""
    grid, covered, known = Grid.of(rows), find(rows, "HF?"), set(find(rows, "*"))
    needs = [(set(grid.around(square)), int(rows[square[0]][square[1]])) for square in numbers]
    for count in range(len(covered) + 1) if total is None else [total - len(known)]:
        for chosen in combinations(covered, count):
            mines = known.union(chosen)
            if all(len(mines & around) == need for around, need in needs):
                yield mines


def position(seed):
    """A small board, played on by one-number logic for a while, with flags at random."""
    dice = random.Random(seed)
    grid = Grid(dice.randint(3, 5), dice.randint(3, 4))
    mines = frozenset(dice.sample(list(grid), dice.randint(2, 5)))
    truth = Layout(grid.width, grid.height, mines).rows
    safe = [square for square in grid if square not in mines]
    opened = dice.sample(safe, max(1, len(list(grid)) - 11))
    rows = paint(grid.filled("H"), to_runs({(r, c): truth[r][c] for r, c in opened}))
    marks = {square: dice.choice("HHHHHF?") for square in find(rows, "H")}
    if seed % 5 == 0:
        marks[min(mines)] = "*"
    return paint(rows, to_runs(marks)), len(mines), truth


def test_every_proof_holds_and_no_safe_square_goes_unexplained():
    kinds = set()
    for seed in range(250):
        rows, total, truth = position(seed)
        while True:
            possible = list(layouts(rows, find(rows, "012345678"), total))
            proof = explain(rows, total)
            assert bool(proof) == bool(set(find(rows, "HF?")).difference(*possible)), rows
            if not proof:
                break
            cited = list(layouts(rows, proof.numbers, total if proof.counts else None))
            assert all(mines.issuperset(proof.mines) for mines in possible), rows
            if proof.counts:
                cited = [mines for mines in cited if mines.issuperset(proof.mines)]
            assert cited
            for mines in cited:
                assert mines.isdisjoint(proof.safe), rows
                assert mines.issuperset(proof.mines), rows
            kinds.add("count" if proof.counts else min(len(proof.numbers), 3))
            kinds.add("trial" if "could not all" in proof.words else "steps")
            rows = paint(rows, [(row, col, truth[row][col]) for row, col in proof.safe])
    assert kinds == {1, 2, 3, "count", "trial", "steps"}


@pytest.mark.parametrize(
    ("picture", "total", "safe", "words"),
    [
        ("1H1H", 1, [(0, 3)], "The 1 at A has no covered square to spare, so the marked square"),
        ("11H HHH", 2, [(0, 2), (1, 2)], "The 1 at A needs 1 mine in the squares that it shares"),
        ("H1HH", 1, [(0, 3)], "Count the mines: 1 is left. The 1 at A needs it, so the ringed"),
        ("1HH", 1, [(0, 2)], "Count the mines: besides the 1 marked, none is left."),
        ("H1H1HH", 3, [(0, 2)], "could not be met with that total"),
    ],
)
def test_the_words_give_the_reason(picture, total, safe, words):
    proof = explain(picture.split(), total)
    assert list(proof.safe) == safe
    assert words in proof.words


class BracketedSentences(dict):
    def get(self, message):
        return (f"<{message}>",) if message.endswith(".") else None


def test_a_proof_is_made_only_of_whole_translated_sentences():
    language = Language(messages=BracketedSentences(), plural=lambda _count: 0)
    proved = 0
    for seed in range(100):
        rows, total, _ = position(seed)
        with use_language(language):
            proof = explain(rows, total)
        if proof:
            proved += 1
            assert re.fullmatch(r"(<[A-Z][^<>{}]+\.> ?)+", proof.words)
            assert replace(proof, words="") == replace(explain(rows, total), words="")
    assert proved > 50


def test_the_shortest_proof_is_chosen_unless_a_flag_is_provably_wrong():
    assert list(explain(["1H1HHH0"], 2).numbers) == [(0, 6)]
    assert explain(["1H1FHH0"], 2).safe == ((0, 3),)


def test_a_true_guess_has_no_proof_whatever_is_flagged():
    assert explain(["F1H"], 1) is None


def test_a_spent_budget_gives_a_longer_proof_but_a_true_one(monkeypatch):
    rows = ["H1HHH1H1HH"]
    monkeypatch.setattr(explaining, "BUDGET", 0)
    proof = explain(rows, 2)
    assert set(proof.numbers) == set(find(rows, "1"))
    assert all(mines.isdisjoint(proof.safe) for mines in layouts(rows, proof.numbers, 2))
