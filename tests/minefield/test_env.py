from functools import partial
from random import Random

import pytest
from pettingzoo.test import api_test, seed_test

from sapper.envs import minefield_env
from sapper.minefield import Game, Move
from sapper.minefield.bot.player import LEVELS, choose_seeded
from sapper.minefield.position import SIDES


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"opponent": "easy", "seat": 1, "goal": 2}])
def test_it_passes_pettingzoo_s_checks(options):
    api_test(minefield_env(**options), num_cycles=200)
    seed_test(partial(minefield_env, **options), num_cycles=100)


def check_observation(seen, position, side):
    planes = seen[:324].reshape(9, 6, 6)[:, :: 1 if side == "north" else -1]
    assert (planes[:6].sum(0) == 1).all()
    assert (planes[:6].argmax(0) + 1).tolist() == [list(line) for line in position.board]
    own, foe = (position.south, position.north)[:: 1 if side == "south" else -1]
    for plane, squares in zip(planes[6:], (position.frozen, own.squares, foe.squares), strict=True):
        assert set(zip(*plane.nonzero(), strict=True)) == set(squares)
    assert seen[324:].tolist() == [
        *(position.dice.count(face) for face in range(1, 7)),
        *(own.home, own.off, foe.home, foe.off),
        *(position.goal, position.turn == side, side == "north"),
    ]


@pytest.mark.parametrize("seed", range(4))
def test_it_plays_and_shows_the_game_of_the_same_seed(seed):
    env, game, rng = minefield_env(goal=2, render_mode="ansi"), Game(seed=seed, goal=2), Random(0)
    env.reset(seed=seed)
    while not game.winner:
        position = game.position
        assert env.agent_selection == f"player_{SIDES.index(position.turn)}"
        assert env.render() == str(game)
        legal = sorted(map(env.action_for, [*position.legal_moves(), None]))
        assert env.last()[0]["action_mask"].nonzero()[0].tolist() == legal
        for agent, side in zip(env.agents, SIDES, strict=True):
            check_observation(env.observe(agent)["observation"], position, side)
        move = choose_seeded(position, "easy", rng)
        env.step(env.action_for(move))
        game.play(move)
    assert [env.rewards[agent] for agent in env.agents] == [
        1 if side == game.winner else -1 for side in SIDES
    ]


def test_actions_are_numbered_from_the_mover_s_side():
    env = minefield_env()
    env.reset(seed=1)
    for side, entry, second, far in (("south", 5, 4, 0), ("north", 0, 1, 5)):
        while env.game.position.turn != side:
            env.step(150)
        steps = [(entry, 1), (second, 0), (second, 2)]
        assert [env.action_for(Move((second, 1), step)) for step in steps] == [29, 30, 31]
        assert env.action_for(Move((entry, 1), (second, 1))) == 4
        assert env.action_for(Move((far, 5), "off")) == 140
        assert env.action_for(Move("home", (entry, 2))) == 146


def test_every_masked_action_is_refused_and_changes_nothing():
    env = minefield_env()
    env.reset(seed=1)
    for action in (env.last()[0]["action_mask"] == 0).nonzero()[0]:
        with pytest.raises(ValueError, match=r"square|board"):
            env.step(action)
    assert env.game.position == Game(seed=1).position


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_beats_an_agent_that_only_ends_its_turns(level):
    env = minefield_env(opponent=level, goal=2)
    env.reset(seed=1)
    for _ in env.agent_iter(500):
        _, reward, over, _, _ = env.last()
        env.step(None if over else 150)
    assert (reward, env.agents) == (-1, [])


def test_a_level_as_the_baseline_plays_as_that_level_and_follows_the_seed():
    def actions(level):
        env, taken = minefield_env(opponent="easy", goal=2), []
        env.reset(seed=1)
        while env.game.winner is None:
            taken.append(env.baseline_action(level))
            env.step(taken[-1])
        return taken

    assert actions("easy") == actions("easy") != actions("normal")
    with pytest.raises(ValueError, match="level must be one of"):
        actions("best")


@pytest.mark.parametrize("opponent", [None, "easy"])
def test_agents_that_only_end_their_turns_are_truncated(opponent):
    env = minefield_env(opponent=opponent, max_steps=3)
    for _ in range(2):
        env.reset(seed=1)
        seen = []
        for _ in env.agent_iter(10):
            observation, reward, terminated, truncated, _ = env.last()
            seen.append((observation["action_mask"].any(), reward, terminated, truncated))
            env.step(None if truncated else 150)
        ends = [(False, 0, False, True)] * len(env.possible_agents)
        assert seen == [(True, 0, False, False)] * 3 + ends
    with pytest.raises(ValueError, match="episode is over"):
        env.step(None)


def test_the_game_is_a_whole_game_and_has_no_baseline_once_it_is_won():
    env = minefield_env(goal=2)
    env.reset(seed=1)
    assert env.action_for(Move("home", [5, 2])) == 146
    while not env.game.over:
        env.step(env.baseline_action("easy"))
    assert env.rewards[{"south": "player_0", "north": "player_1"}[env.game.winner]] == 1
    with pytest.raises(ValueError, match="game is over"):
        env.baseline_action("easy")
