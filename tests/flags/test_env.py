import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from sapper.flags import Game, Move
from sapper.flags.env import FlagsEnv

pytestmark = pytest.mark.filterwarnings("error")


def started(seed=1, **options):
    env = FlagsEnv(**options)
    env.reset(seed=seed)
    return env


def play_randomly(env):
    """Yields before each step. The last steps are those of agents whose game is over."""
    rng = np.random.default_rng(1)
    for agent in env.agent_iter():
        seen, reward, over, _, _ = env.last()
        yield agent, seen, reward
        env.step(None if over else rng.choice(np.flatnonzero(seen["action_mask"])))


@pytest.mark.parametrize("options", [{}, {"opponent": "easy", "seat": 1}])
def test_it_passes_pettingzoo_s_checks(options):
    api_test(FlagsEnv(**options), 300)
    seed_test(lambda: FlagsEnv(**options), 50)


def test_observations_and_masks_say_what_the_game_says():
    env = started()
    game, bombs = env.game, set()
    for agent, seen, _ in play_randomly(env):
        actions = [256 * move.bomb + 16 * move.row + move.col for move in game.legal_moves()]
        assert np.flatnonzero(seen["action_mask"]).tolist() == actions
        for seat, each in enumerate(env.possible_agents):
            planes, mask = env.observe(each).values()
            marks = np.array([*"012345678HAB"])[planes[..., :12].argmax(2)]
            assert tuple(map("".join, marks)) == game.rows_for(seat)
            moves = each == agent and not game.over
            assert (planes[..., 12:] == (game.bombs[seat], game.bombs[1 - seat], moves)).all()
            assert mask.any() == moves
        bombs.add(game.bombs)
    assert len(bombs) > 1


def test_the_mask_leaves_out_a_bomb_on_open_ground():
    env, partial_masks = started(), 0
    for _ in range(60):
        mask = env.last()[0]["action_mask"]
        assert mask.sum() == len(env.game.legal_moves())
        partial_masks += 0 < mask[256:].sum() < 256
        env.step(mask.argmax())
    assert partial_masks


def test_a_seed_starts_the_same_game_as_the_library_s():
    env, game = started(7), Game(seed=7)
    for row, col in ((3, 5), (15, 0), (9, 12)):
        env.step(row * 16 + col)
        game.play(Move(row, col))
    assert env.game.rows == game.rows


def test_the_winner_gets_1_and_the_loser_minus_1():
    env = started()
    paid = [(agent, reward) for agent, _, reward in play_randomly(env) if reward]
    winner = env.game.winner
    assert sorted(paid) == sorted([(f"player_{winner}", 1), (f"player_{1 - winner}", -1)])


@pytest.mark.parametrize("seat", [0, 1])
def test_a_level_plays_the_other_seat_and_beats_random_play(seat):
    steps = list(play_randomly(started(opponent="hard", seat=seat)))
    assert {agent for agent, _, _ in steps} == {f"player_{seat}"}
    assert steps[-1][2] == -1


@pytest.mark.parametrize(("level", "opponent", "sign"), [("hard", "easy", 1), ("easy", "hard", -1)])
def test_a_baseline_plays_at_its_level(level, opponent, sign):
    rewards = 0
    for seed in range(3):
        env = started(seed, opponent=opponent)
        while not env.game.over:
            env.step(env.baseline_action(level))
        rewards += env.last()[1]
    assert np.sign(rewards) == sign


def test_asking_a_baseline_changes_nothing():
    boards = []
    for also_ask in (False, True):
        env = started(opponent="easy")
        for _ in range(10):
            if also_ask:
                env.baseline_action("easy")
            env.step(env.last()[0]["action_mask"].argmax())
        boards.append(env.game.rows)
    assert boards[0] == boards[1]
    with pytest.raises(ValueError, match="baseline must be one of"):
        started().baseline_action("best")


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (1.0, "whole number"),
        (256, "only while behind"),
        (512, "0 to 511"),
        (-1, "0 to 511"),
        (None, "0 to 511"),
    ],
)
def test_a_masked_out_action_raises_and_changes_nothing(action, words):
    env = started(render_mode="ansi")
    with pytest.raises(ValueError, match=words):
        env.step(action)
    assert (env.render(), env.agent_selection) == (str(Game()), "player_0")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"opponent": "best"}, "easy, normal"),
        ({"seat": 2}, "0 or 1"),
        ({"seat": 1.0}, "whole number"),
        ({"render_mode": "x"}, "ansi"),
    ],
)
def test_a_bad_option_is_refused(options, words):
    with pytest.raises(ValueError, match=words):
        FlagsEnv(**options)


def test_use_before_reset_says_so():
    env = FlagsEnv(render_mode="ansi")
    for use in (env.last, env.render, env.baseline_action, lambda: env.step(0)):
        with pytest.raises(AttributeError, match="call reset first"):
            use()
