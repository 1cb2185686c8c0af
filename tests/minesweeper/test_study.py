from sapper.core.grid import find, paint
from sapper.minesweeper.sizes import Size
from sapper.minesweeper.study import demonstrate


def test_a_demonstration_is_a_true_game_that_only_a_guess_can_lose():
    games = [demonstrate(Size(8, 8, 13), seed) for seed in range(25)]
    assert {game.won for game in games} == {True, False}
    for game in games:
        mines, rows = set(find(game.ending, "F*X")), game.size.grid.filled("H")
        assert len(mines) == 13
        for step in game.steps:
            assert rows[step.square[0]][step.square[1]] == "H"
            assert mines >= set(step.flags)
            assert step.kind == "guess" or step.square not in mines
            assert (step.kind == "guess") == (step.study is not None and not step.study.safe)
            rows = paint(rows, step.runs)
        assert game.won == (set(find(rows, "H")) == mines)
