import copy
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np
import pytest
from pettingzoo.test import api_test, max_cycles_test, parallel_api_test, parallel_seed_test, render_test, seed_test
from pettingzoo.test.state_test import state_test
from pettingzoo.utils import aec_to_parallel, average_total_reward

import marchland
from marchland.testing import FALL, GAMES, allowed_actions

pytestmark = pytest.mark.filterwarnings("error")

CONFIGS = {"cogsguard": {"agents": 3, "maxSteps": 40}, "empire": {"size": "medium", "agents": 3, "maxSteps": 40}}


@pytest.mark.parametrize("game", GAMES)
def test_passes_pettingzoos_parallel_tests(game: str) -> None:
    parallel_api_test(marchland.parallel_env(game, **CONFIGS[game]), num_cycles=100)
    parallel_seed_test(lambda: marchland.parallel_env(game, **CONFIGS[game]))


@pytest.mark.parametrize("game", GAMES)
def test_passes_pettingzoos_aec_tests(game: str) -> None:
    api_test(marchland.env(game, **CONFIGS[game]), num_cycles=100)
    seed_test(lambda: marchland.env(game, **CONFIGS[game]), num_cycles=30)


@pytest.mark.parametrize("game", GAMES)
def test_interleaved_envs_and_the_aec_form_play_one_whole_episode(game: str) -> None:
    first, second = (marchland.parallel_env(game, **CONFIGS[game]) for _ in range(2))
    turns = marchland.env(game, **CONFIGS[game])
    random = np.random.default_rng(0)
    observations, _ = first.reset(seed=4)
    second.reset(seed=4, options={"unknown": 1})
    turns.reset(seed=4)
    while first.agents:
        actions = {agent: allowed_actions(observations[agent]["action_mask"], random) for agent in first.agents}
        for agent, action in actions.items():
            assert turns.agent_selection == agent
            np.testing.assert_equal(turns.last()[0], observations[agent])
            turns.step(action)
        outcome = first.step(actions)
        np.testing.assert_equal(second.step(actions), outcome)
        observations = outcome[0]
        assert all(first.observation_space(agent).contains(seen) for agent, seen in observations.items())
    assert first.hash() == second.hash() == turns.unwrapped.hash()


def play_to_the_fall(env: marchland.ParallelGame) -> tuple[int, tuple[dict[str, Any], ...]]:
    env.reset(seed=0)
    steps = 0
    while "agent_0" in env.agents:
        outcome = env.step({"agent_0": 0, "agent_1": env.teacher_orders()[1]})
        steps += 1
    return steps, outcome


def test_a_fallen_seat_is_in_that_steps_dicts_and_no_later_one() -> None:
    env = marchland.parallel_env("empire", **FALL)
    steps, outcome = play_to_the_fall(env)
    observations, rewards, terminations, truncations, infos = outcome
    assert all(list(entries) == ["agent_0", "agent_1"] for entries in outcome)
    assert env.agents == ["agent_1"]
    assert terminations == {"agent_0": True, "agent_1": False}
    assert not any(truncations.values())
    assert rewards["agent_0"] <= -1
    assert infos["agent_0"]["score"] == 0 and "score" not in infos["agent_1"]
    assert observations["agent_0"]["action_mask"].tolist() == [1] + [0] * 12

    assert list(env.restore(env.snapshot())[0]) == ["agent_1"]
    assert all(list(entries) == ["agent_1"] for entries in env.step({"agent_1": 0}))

    # RLlib ends an episode only if one of the flags holds for all.
    cut_off = marchland.parallel_env("empire", step_limit=steps, **FALL)
    assert play_to_the_fall(cut_off)[1][3] == {"agent_0": True, "agent_1": True}
    assert cut_off.agents == []


def test_python_may_play_some_agents_of_a_team() -> None:
    some = marchland.parallel_env("cogsguard", agents=4, controlled=[1, 3], teammates="noop")
    everyone = marchland.parallel_env("cogsguard", agents=4)
    some.reset(seed=2)
    everyone.reset(seed=2)
    actions = {"agent_1": 2, "agent_3": 4}
    seen = everyone.step({"agent_0": 0, "agent_2": 0, **actions})[0]
    np.testing.assert_equal(some.step(actions)[0], {agent: seen[agent] for agent in actions})
    assert some.hash() == everyone.hash()


def test_names_the_agent_of_a_bad_step() -> None:
    env = marchland.parallel_env("cogsguard", agents=2)
    env.reset(seed=0)
    before = env.hash()
    for actions, message in [
        ([0, 0], "takes a dict"),
        ({"agent_0": 0}, "no action for agent_1"),
        ({"agent_0": 0, "agent_1": 0, "agent_2": 0}, "Unknown agent 'agent_2'"),
        ({"agent_0": 1, "agent_1": 99}, "[Aa]gent 1.*99"),
    ]:
        with pytest.raises(marchland.InputError, match=message):
            env.step(actions)
    assert env.hash() == before


def test_the_aec_form_refuses_a_bad_action_in_its_own_turn() -> None:
    env = marchland.env("empire", agents=2)
    env.reset(seed=0)
    for action in (13, None, {"action": 6, "tech": "alchemy"}):
        with pytest.raises(marchland.InputError, match="agent 0"):
            env.step(action)
    env.step({"action": 1})
    env.step(0)
    assert env.unwrapped.replay().data["actions"] == "10"


def test_the_aec_form_lets_seats_fall_one_by_one() -> None:
    env = marchland.env("empire", **FALL)
    env.reset(seed=0)
    left_at = {}
    for turn, agent in enumerate(env.agent_iter()):
        terminated = env.last()[2]
        if terminated:
            left_at[agent] = turn
        env.step(None if terminated else 0 if agent == "agent_0" else env.unwrapped.teacher_orders()[1])
    assert left_at["agent_0"] + 1 < left_at["agent_1"]


@pytest.mark.slow
def test_passes_pettingzoos_other_tests() -> None:
    env, parallel_env = (partial(make, "cogsguard", agents=2) for make in (marchland.env, marchland.parallel_env))
    render_test(env)
    max_cycles_test(SimpleNamespace(env=env, parallel_env=parallel_env))
    turns = env(mask_in_info=True, max_steps=10)
    state_test(turns, aec_to_parallel(turns))
    api_test(turns, num_cycles=20)
    parallel_api_test(aec_to_parallel(turns), num_cycles=20)
    assert np.isfinite(average_total_reward(turns, max_episodes=2))


def test_has_what_wrappers_expect_of_pettingzoos_own_envs() -> None:
    env = marchland.parallel_env("empire", agents=2, max_steps=1)
    with pytest.raises(marchland.InputError, match="Call reset first"):
        env.step({})
    draws = []
    for seed in (1, 2, 1):
        env.reset(seed=seed)
        draws.append(env.np_random.random())
    assert draws[0] == draws[2] != draws[1]
    with pytest.raises(marchland.InputError, match="no action for agent_0"):
        env.step({})
    env.step(dict.fromkeys(env.agents, 0))
    assert env.step({}) == ({}, {}, {}, {}, {})
    with pytest.raises(marchland.InputError, match="ended at step 1"):
        env.step({"agent_0": 0})


@pytest.mark.slow
def test_copies_made_after_a_reset_go_on_to_seeds_of_their_own() -> None:
    env = marchland.parallel_env("empire")
    env.reset(seed=0)
    copies = [copy.deepcopy(env) for _ in range(3)]
    for each in [env, *copies]:
        each.reset()
    assert copies[0].episode_seed == env.episode_seed
    assert len({each.episode_seed for each in copies}) == 3
