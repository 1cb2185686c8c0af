import re

import pytest

from examples.train_minesweeper import main


@pytest.fixture
def wins(capsys):
    """Of 200 games, the agent's and those of random play, after this many games of training."""

    def train(games):
        main("6x6/4", games, test_games=200, seed=0)
        return [int(count) for count in re.findall(r"won (\d+)", capsys.readouterr().out)]

    return train


def test_training_makes_an_agent_that_clearly_beats_random_play(wins):
    (trained, at_random), (untrained, _) = wins(300), wins(0)
    assert trained > 4 * at_random > 0
    assert trained > 2 * untrained
