import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from sapper.minesweeper import Game, choose_moves, generate, probabilities

pytestmark = pytest.mark.filterwarnings("error")
ID = "sapper.envs:sapper/Minesweeper-v0"


def make(size="9x9/10", **options):
    return gymnasium.make(ID, size=size, **options)


@pytest.mark.parametrize("size", ["9x9/10", "expert", "2x2/1"])
def test_it_passes_gymnasium_s_checks(size):
    check_env(make(size).unwrapped)


@pytest.mark.parametrize("opening", [False, True])
def test_an_episode_is_the_game_of_its_seed(opening):
    env, rewards = make("7x4/5", opening=opening), set()
    for seed in range(30):
        game = Game("7x4/5", seed=seed, opening=opening)
        env.reset(seed=seed)
        while not game.over:
            row, col = choose_moves(game.rows, 5)[0]
            assert env.unwrapped.baseline_action() == row * 7 + col
            game.open((row, col))
            board, reward, over, truncated, info = env.step(row * 7 + col)
            values = {"H": 9, "F": 9, "*": 9, "X": 10}
            assert board.tolist() == [[int(values.get(m, m)) for m in line] for line in game.rows]
            mask = [mark == "H" and not game.over for mark in "".join(game.rows)]
            assert info["action_mask"].tolist() == env.unwrapped.action_masks().tolist() == mask
            assert reward == {"playing": 0, "won": 1, "lost": -1}[game.status]
            assert (over, truncated) == (game.over, False)
            rewards.add(reward)
    assert rewards == {-1, 0, 1}


def test_one_seed_fixes_a_run_of_different_games():
    def run(seed):
        env, boards = make("expert", opening=True), []
        env.reset(seed=seed)
        for _ in range(3):
            env.reset()
            boards.append(env.step(200)[0].tobytes())
        return boards

    assert run(1) == run(np.int64(1))
    assert len({*run(1), *run(2)}) == 6


def test_a_masked_action_changes_nothing_until_the_episode_is_truncated():
    env = make("3x3/6")
    for seed in range(2):
        env.reset(seed=seed)
        steps = [env.step(0) for _ in range(9)]
        assert len({board.tobytes() for board, *_ in steps}) == 1
        assert [step[1:4] for step in steps] == [(0, False, False)] * 8 + [(0, False, True)]


@pytest.mark.parametrize("action", [-1, 81, 1.5, None, (0, 0)], ids=repr)
def test_an_action_outside_the_space_is_refused(action):
    env = make().unwrapped
    env.reset(seed=1)
    with pytest.raises(ValueError, match="whole number from 0 to 80"):
        env.step(action)
    assert env.game.status == "ready"


def test_misuse_names_its_cause():
    with pytest.raises(ValueError, match="not a size"):
        make("huge")
    with pytest.raises(ValueError, match="room for an opening"):
        make("4x4/8", opening=True)
    env = make().unwrapped
    with pytest.raises(ValueError, match="ansi or human"):
        type(env)(render_mode="rgb")
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.reset(seed=1)
    with pytest.raises(ValueError, match="expert, safest"):
        env.baseline_action("best")
    env.step(0)
    row, col = min(generate(9, 9, 10, (0, 0), seed=1).mines)
    env.step(row * 9 + col)
    for late in (env.baseline_action, lambda: env.step(0)):
        with pytest.raises(ValueError, match="over"):
            late()


def test_the_safest_baseline_opens_a_square_with_the_lowest_chance():
    env = make("6x5/8").unwrapped
    for seed in range(10):
        env.reset(seed=seed)
        while not env.game.over:
            chances = np.ravel(probabilities(env.game.rows, 8))
            action = env.baseline_action("safest")
            assert chances[action] == chances[env.action_masks()].min()
            env.step(action)


def test_it_renders_the_game_as_text(capsys):
    for mode in ("ansi", "human"):
        env = make(render_mode=mode)
        env.reset(seed=1)
        drawn = env.render() if mode == "ansi" else capsys.readouterr().out.removesuffix("\n")
        assert drawn == str(Game())


def test_a_vector_of_environments_stacks_the_masks():
    boards, info = gymnasium.make_vec(ID, 3, size="5x4/3").reset(seed=1)
    assert (boards.shape, info["action_mask"].shape) == ((3, 4, 5), (3, 20))


def test_a_seed_that_is_no_number_is_named():
    with pytest.raises(ValueError, match="The seed must be a whole number"):
        gymnasium.make("sapper.envs:sapper/Minesweeper-v0").reset(seed="a")
