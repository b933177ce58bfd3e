"""Stable-Baselines3 is imported inside the tests, so that they can be collected where it is not installed."""

import importlib
import os
import signal
import sys
from functools import partial
from typing import Any

import gymnasium
import numpy as np
import pytest

from marchland import InputError
from marchland.testing import FALL, IDS, allowed_actions

pytestmark = pytest.mark.filterwarnings("error")


def vec_env(game: str, count: int, **config: Any) -> Any:
    from marchland.sb3 import BatchVecEnv

    return BatchVecEnv(game, count, **config)


def test_says_how_to_install_what_it_needs(monkeypatch: pytest.MonkeyPatch) -> None:
    for name in [name for name in sys.modules if name.startswith(("stable_baselines3", "marchland.sb3"))]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setattr(sys, "path", [])
    with pytest.raises(ImportError, match=r"needs Stable-Baselines3.*\[sb3\]"):
        importlib.import_module("marchland.sb3")


@pytest.mark.heavy
def test_an_episode_equals_that_of_a_dummy_vec_env() -> None:
    from stable_baselines3.common.vec_env import DummyVecEnv

    config = {"control": "skills", "teacher": "random?control=skills", "step_limit": 60, "encoding": "skills"}
    ours = vec_env("empire", 2, workers=2, **config)
    theirs = DummyVecEnv([partial(gymnasium.make, IDS["empire"], **config)] * 2)
    for envs in (ours, theirs):
        assert envs.seed(5) == [5, 6]
        envs.set_options([{"config": {"max_steps": 30}}, {}])
    np.testing.assert_equal(ours.reset(), theirs.reset())
    assert ours.reset_infos[0]["teacher_action"] == theirs.reset_infos[0]["teacher_action"]
    random, cut_off = np.random.default_rng(0), {}
    while len(cut_off) < 2:
        actions = allowed_actions(np.stack(ours.env_method("action_masks")), random)
        mine, other = ours.step(actions), theirs.step(actions)
        # Later episodes have other seeds.
        for env in {0, 1} - cut_off.keys():
            np.testing.assert_equal([part[env] for part in mine[1:3]], [part[env] for part in other[1:3]])
            del other[3][env]["action_mask"]
            np.testing.assert_equal({"TimeLimit.truncated": False, **mine[3][env]}, other[3][env])
            if mine[2][env]:
                cut_off[env] = mine[3][env]["TimeLimit.truncated"]
            else:
                np.testing.assert_equal(mine[0][env], other[0][env])
    assert cut_off == {0: False, 1: True}


@pytest.mark.heavy
def test_seeds_and_options_hold_for_one_reset_and_agents_share_their_game() -> None:
    envs = vec_env("cogsguard", 2, agents=2, max_steps=9, render_mode="rgb_array")
    with pytest.raises(InputError, match="Call reset first"):
        envs.step(np.zeros(4, int))
    assert envs.seed(2**32 - 1) == [2**32 - 1, 2**32 - 1, 0, 0]
    envs.set_options([{}, {}, *[{"config": {"max_steps": 4}}] * 2])
    for seeds, lengths in [([2**32 - 1, 0], [9, 4]), ([1, 2], [9, 9])]:
        envs.reset()
        assert envs.get_attr("episode_seed", [0, 3]) == seeds
        assert [config["maxSteps"] for config in envs.get_attr("config", [1, 2])] == lengths
    assert envs.env_method("hash", indices=3) == [envs.batch.hash(1)]
    assert envs.has_attr("action_masks") and not envs.has_attr("gravity")

    images = envs.get_images()
    assert len(images) == 4 and np.array_equal(envs.render(), np.concatenate(images[::2]))

    for mistake, message in [
        (lambda: envs.set_options([{}, {"stage": "x"}, {}, {}]), "share a game"),
        (lambda: envs.set_options([{}]), "each of 4 envs"),
        (lambda: envs.seed(-1), "seed must be"),
        (lambda: envs.env_method("set_stage", None, indices=0), "holds for all envs"),
        (lambda: vec_env("empire", 1, copy=False), "Leave copy out"),
    ]:
        with pytest.raises(InputError, match=message):
            mistake()

    # With its engine stopped, only a step_async that does not wait can return.
    os.kill(envs.batch.engine_pid, signal.SIGSTOP)
    envs.step_async(np.zeros(4, int))
    os.kill(envs.batch.engine_pid, signal.SIGCONT)
    assert not envs.step_wait()[2].any()


@pytest.mark.heavy
def test_a_fallen_seat_waits_for_the_end_of_its_game_and_is_not_cut_off() -> None:
    envs = vec_env("empire", 1, seed=0, step_limit=700, **FALL)
    envs.reset()
    waited, dones = [], np.zeros(2)
    while not dones.any():
        observations, rewards, dones, infos = envs.step([0, envs.batch.teacher_orders()[1]])
        if not observations[0].any():
            waited.append(rewards[0])
            assert envs.action_masks()[0].tolist() == [True] + [False] * 12
    assert waited[0] <= -1 and set(waited[1:]) == {0}
    assert dones.all() and [info["TimeLimit.truncated"] for info in infos] == [False, True]
    assert infos[0]["score"] == 0


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("game", "config"), [("empire", {"encoding": "planes"}), ("cogsguard", {"agents": 2, "control": "skills"})]
)
def test_maskable_ppo_trains_under_the_usual_wrappers_and_its_seed_decides(game: str, config: dict[str, Any]) -> None:
    from sb3_contrib import MaskablePPO
    from sb3_contrib.common.maskable.evaluation import evaluate_policy
    from stable_baselines3.common.vec_env import VecCheckNan, VecFrameStack, VecMonitor, VecNormalize, VecTransposeImage

    plain = vec_env(game, 2, configs=[{"max_steps": 4}, {"max_steps": 9}], step_limit=6, **config)

    def returns() -> Any:
        envs = VecFrameStack(VecMonitor(VecCheckNan(plain), info_keywords=("score",)), 2, channels_order="first")
        envs = VecNormalize(VecTransposeImage(envs, skip=True) if "encoding" in config else envs)
        options = {"n_steps": 16, "batch_size": 32, "n_epochs": 1, "policy_kwargs": {"net_arch": [4]}}
        model = MaskablePPO("MlpPolicy", envs, seed=3, device="cpu", **options).learn(32)
        assert all("score" in episode for episode in model.ep_info_buffer) and model.ep_info_buffer
        return evaluate_policy(model, envs, 4, return_episode_rewards=True), plain.batch.hash()

    assert returns() == returns()
