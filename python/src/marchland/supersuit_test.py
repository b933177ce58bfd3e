"""SuperSuit is imported inside the tests, so that they can be collected where it is not installed."""

from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import pytest

import marchland
from marchland.testing import FALL, IDS

pytestmark = [pytest.mark.heavy, pytest.mark.filterwarnings("error")]

FOR_ANY_SPACE = ("skip", "delay", "sticky", "nan", "clip", "observation", "action", "reward", "pad actions")
FOR_MANY_AGENTS = ("indicator", "pad actions", "pad observations", "black death")


@pytest.fixture
def ss() -> Any:
    import supersuit

    return supersuit


def wrappers_of(ss: Any, size: int) -> dict[str, Callable[[Any], Any]]:
    return {
        "stack": lambda env: ss.frame_stack_v1(env, 3),
        "stack first": lambda env: ss.frame_stack_v2(env, 3, stack_dim=0),
        "skip": lambda env: ss.frame_skip_v0(env, 3),
        "delay": lambda env: ss.delay_observations_v0(env, 2),
        "sticky": lambda env: ss.sticky_actions_v0(env, 0.5),
        "nan": ss.nan_zeros_v0,
        "normalize": lambda env: ss.normalize_obs_v0(ss.dtype_v0(env, np.float32)),
        "reshape": lambda env: ss.flatten_v0(ss.reshape_v0(env, (size, 1))),
        "max": lambda env: ss.max_observation_v0(env, 2),
        "clip": ss.clip_reward_v0,
        "observation": lambda env: ss.observation_lambda_v0(env, lambda seen, _: seen, lambda space: space),
        "action": lambda env: ss.action_lambda_v1(env, lambda action, _: action, lambda space: space),
        "reward": lambda env: ss.reward_lambda_v0(env, lambda reward: 2 * reward),
        "indicator": ss.agent_indicator_v0,
        "pad actions": ss.pad_action_space_v0,
        "pad observations": ss.pad_observations_v0,
        "black death": ss.black_death_v3,
    }


@pytest.mark.parametrize(("game", "mask_in_info"), [("cogsguard", True), ("empire", True), ("empire", False)])
def test_wrappers_play_whole_episodes_in_both_of_pettingzoos_forms(ss: Any, game: str, mask_in_info: bool) -> None:
    turns = marchland.env(game, agents=2, max_steps=7, mask_in_info=mask_in_info)
    for name, wrap in wrappers_of(ss, turns.unwrapped.shape.observation.size).items():
        if not mask_in_info and name not in FOR_ANY_SPACE:
            continue
        env = wrap(turns.unwrapped)
        env.reset(seed=0)
        while env.agents:
            observations = env.step(dict.fromkeys(env.agents, 1))[0]
            assert all(env.observation_space(agent).contains(seen) for agent, seen in observations.items()), name
        env = wrap(turns)
        env.reset(seed=0)
        for agent in env.agent_iter(100):
            seen, _, terminated, truncated, _ = env.last()
            assert env.observation_space(agent).contains(seen), name
            env.step(None if terminated or truncated else 1)
        assert env.agents == [], name


def test_wrappers_play_whole_episodes_in_gymnasium(ss: Any) -> None:
    plain = gymnasium.make(IDS["empire"], max_steps=7)
    for name, wrap in wrappers_of(ss, plain.observation_space.shape[0]).items():
        if name not in FOR_MANY_AGENTS:
            env = wrap(plain)
            info = env.reset(seed=0)[1]
            while "score" not in info:
                seen, *_, info = env.step(1)
                assert env.observation_space.contains(seen), name
    envs = ss.gym_vec_env_v0(gymnasium.make(IDS["empire"]), 2)
    envs.reset()
    assert len(set(envs.get_attr("episode_seed"))) == 2


def test_black_death_carries_a_fallen_seat_to_the_next_episode(ss: Any) -> None:
    env = marchland.parallel_env("empire", mask_in_info=True, **FALL)
    envs = ss.pettingzoo_env_to_vec_env_v1(ss.black_death_v3(env))
    _, infos = envs.reset(seed=0)
    scored, ended = [], np.zeros(2)
    while not ended.any():
        observations, _, ended, _, infos = envs.step(np.array([0, infos[1].get("teacher_action", 0)]))
        scored += [agent for agent, info in enumerate(infos) if "score" in info]
    assert scored == [0, 1]
    assert ended.all() and observations.any(axis=1).all() and env.episode_seed != 0


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("num_cpus", [0, 2])
def test_the_order_of_pettingzoos_tutorials_gives_each_copy_its_own_maps(ss: Any, num_cpus: int) -> None:
    from stable_baselines3 import PPO

    env = ss.black_death_v3(marchland.parallel_env("cogsguard", agents=1, max_steps=3, mask_in_info=True))
    env.reset(seed=0)
    envs = ss.concat_vec_envs_v1(ss.pettingzoo_env_to_vec_env_v1(env), 2, num_cpus, base_class="stable_baselines3")
    PPO("MlpPolicy", envs, n_steps=8, batch_size=16, n_epochs=1, device="cpu").learn(16)
    first, second = zip(*(envs.reset() for _ in range(4)), strict=True)
    assert not np.array_equal(first, second)
    envs.close()


def test_the_wrapper_of_pettingzoos_masking_tutorial_trains() -> None:
    from pettingzoo.utils import BaseWrapper
    from sb3_contrib import MaskablePPO

    class EachInTurn(BaseWrapper, gymnasium.Env):
        def reset(self, seed: int | None = None, options: Any = None) -> Any:
            self.env.reset(seed, options)
            self.observation_space = self.env.observation_space("agent_0")["observation"]
            self.action_space = self.env.action_space("agent_0")
            return self.env.last()[0]["observation"], {}

        def step(self, action: Any) -> Any:
            self.env.step(action)
            seen, *rest = self.env.last()
            return seen["observation"], *rest

        def action_masks(self) -> Any:
            return self.env.last()[0]["action_mask"]

    env = EachInTurn(marchland.env("empire", agents=2, max_steps=5))
    env.reset(seed=0)
    MaskablePPO("MlpPolicy", env, n_steps=32, batch_size=32, n_epochs=1, seed=0, device="cpu").learn(32)
    assert [seat["invalidActions"] for seat in env.unwrapped.stats()["seats"]] == [0, 0]
