import copy
import multiprocessing
import os
import signal
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers

from marchland import EngineTimeoutError, GymVectorEnv, InputError
from marchland.testing import IDS, allowed_actions, is_running

pytestmark = pytest.mark.filterwarnings("error")


SKILLS = {"control": "skills", "teacher": "random?control=skills", "max_episode_steps": 7}


def assert_same(ours: Any, theirs: Any) -> None:
    """In types too."""
    assert data_equivalence(ours, theirs, exact=True)


@pytest.mark.parametrize(
    ("game", "mode", "limit"),
    [
        ("empire", AutoresetMode.NEXT_STEP, {"maxSteps": 7, "max_episode_steps": 7}),
        ("empire", AutoresetMode.SAME_STEP, {"step_limit": 7, "max_episode_steps": 9}),
        ("empire", AutoresetMode.DISABLED, {"step_limit": 9, "max_episode_steps": 7}),
        ("cogsguard", AutoresetMode.NEXT_STEP, {"step_limit": 7}),
        ("cogsguard", AutoresetMode.SAME_STEP, {"maxSteps": 7}),
        ("empire", AutoresetMode.SAME_STEP, SKILLS),
        pytest.param("empire", AutoresetMode.NEXT_STEP, {**SKILLS, "workers": 2}, marks=pytest.mark.slow),
        pytest.param("cogsguard", AutoresetMode.DISABLED, {**SKILLS, "workers": 2}, marks=pytest.mark.slow),
    ],
)
def test_equals_sync_vector_env_across_episode_ends(game: str, mode: AutoresetMode, limit: dict[str, Any]) -> None:
    config = {"teacher": "random", **limit}
    ours = gymnasium.make_vec(IDS[game], 2, autoreset_mode=mode, **config)
    config.pop("workers", None)
    theirs = gymnasium.make_vec(IDS[game], 2, "sync", vector_kwargs={"autoreset_mode": mode}, **config)
    assert isinstance(ours, GymVectorEnv)
    assert ours.metadata["autoreset_mode"] == mode
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)

    def reset_some(chosen: Any) -> None:
        mine, other = (env.reset(options={"reset_mask": np.array(chosen)}) for env in (ours, theirs))
        assert_same(mine, other)

    assert_same(ours.reset(seed=11), theirs.reset(seed=11))
    random = np.random.default_rng(0)
    endings = 0
    for step in range(30):
        if step == 3:
            reset_some([False, True])
        actions = allowed_actions(ours.action_masks(), random)
        outcome = ours.step(actions)
        assert_same(outcome, theirs.step(actions))
        ended = outcome[2] | outcome[3]
        endings += ended.sum()
        if mode == AutoresetMode.DISABLED and ended.any():
            reset_some(ended)
    assert endings >= 6
    for name in ("np_random_seed", "episode_seed", "hash", "stats", "score", "state", "action_masks", "config"):
        np.testing.assert_equal(ours.call(name), theirs.call(name))


def test_works_under_a_vector_wrapper() -> None:
    envs = wrappers.RecordEpisodeStatistics(gymnasium.make_vec(IDS["empire"], 3, max_episode_steps=5))
    envs.reset(seed=[5, 6, 7])
    *_, terminated, truncated, info = [envs.step([0, 0, 0]) for _ in range(5)][-1]
    assert truncated.all() and not terminated.any()
    assert info["episode"]["l"].tolist() == [5, 5, 5]
    with pytest.raises(InputError, match="each of 3 envs"):
        envs.reset(seed=[1, 2])


def test_a_copy_under_skills_is_cut_off_at_the_same_step() -> None:
    envs = gymnasium.make_vec(IDS["empire"], 2, **SKILLS)
    info = envs.reset(seed=0)[1]
    for _ in range(4):
        info = envs.step(info["teacher_action"])[4]
    twin = copy.deepcopy(envs)
    assert [twin.step([0, 0])[3].tolist() for _ in range(3)] == [[False, False], [False, False], [True, True]]


def test_the_time_limit_counts_steps_where_an_encoding_implies_skills() -> None:
    with gymnasium.make_vec(IDS["empire"], 1, encoding="skills", max_episode_steps=5) as envs:
        envs.reset(seed=0)
        assert [envs.step([0])[3][0] for _ in range(5)] == [False] * 4 + [True]


def test_has_the_methods_of_an_async_vector_env() -> None:
    with gymnasium.make_vec(IDS["empire"], 2, render_mode="ansi", workers=2) as envs:
        envs.reset_async(seed=4)
        with pytest.raises(InputError, match="Call reset_wait before call_async"):
            envs.call_async("hash")
        envs.reset_wait(timeout=20)
        assert envs.get_attr("np_random_seed") == envs.get_attr("episode_seed") == (4, 5)
        assert (envs.np_random_seed, envs.np_random.random()) == (4, np.random.default_rng(4).random())
        envs.call_async("hash")
        assert envs.call_wait() == (envs.hash(0), envs.hash(1))
        with pytest.raises(InputError, match="Call call_async before call_wait"):
            envs.call_wait()
        assert envs.get_attr("spec")[1].id == IDS["empire"]

        envs.set_attr("label", ["a", "b"])
        assert envs.get_attr("label") == ("a", "b")
        envs.set_attr("render_mode", ["ansi", "rgb_array"])
        assert [type(frame) for frame in envs.render()] == [str, np.ndarray]
        for mistake, message in [
            (lambda: envs.set_attr("max_steps", 5), "would change no game"),
            (lambda: envs.set_attr("reward_terms", {}), "would change no game"),
            (lambda: envs.set_attr("label", [1]), "each of 2 envs"),
            (lambda: envs.call("step", 0), "step together"),
        ]:
            with pytest.raises(InputError, match=message):
                mistake()
        with pytest.raises(AttributeError, match="has no 'gravity'"):
            envs.get_attr("gravity")
        envs.call("set_configs", [{"max_steps": 9}])
        envs.reset()
        assert [config["maxSteps"] for config in envs.get_attr("config")] == [9, 9]

        os.kill(envs.engine_pids[1], signal.SIGSTOP)
        envs.step_async([0, 0])
        with pytest.raises(multiprocessing.TimeoutError) as caught:
            envs.step_wait(timeout=0.1)
        assert isinstance(caught.value, EngineTimeoutError)
        envs.close(terminate=True)
        envs.reset()
        pids = envs.engine_pids
    assert envs.closed and not any(map(is_running, pids))


@pytest.mark.slow
@pytest.mark.parametrize("mode", list(AutoresetMode))
def test_vector_wrappers_give_what_they_give_over_a_sync_vector_env(mode: AutoresetMode) -> None:
    ours = gymnasium.make_vec(IDS["empire"], 2, autoreset_mode=mode, max_episode_steps=4, workers=2)
    theirs = gymnasium.make_vec(IDS["empire"], 2, "sync", vector_kwargs={"autoreset_mode": mode}, max_episode_steps=4)
    stacks = [
        lambda envs: wrappers.DictInfoToList(wrappers.RecordEpisodeStatistics(envs)),
        wrappers.NormalizeReward,
        lambda envs: wrappers.ClipReward(wrappers.TransformReward(envs, lambda rewards: rewards + 1), 0, 1),
        lambda envs: wrappers.TransformAction(envs, lambda actions: 1 - actions),
    ]
    # Gymnasium refuses these in the other modes.
    if mode == AutoresetMode.NEXT_STEP:
        stacks += [
            wrappers.NormalizeObservation,
            lambda envs: wrappers.FlattenObservation(wrappers.ReshapeObservation(envs, (3, 41))),
            lambda envs: wrappers.DtypeObservation(envs, np.float32),
            lambda envs: wrappers.RescaleObservation(envs, np.float32(-1), np.float32(1)),
        ]

    def outcomes(envs: Any) -> list[Any]:
        seen = [envs.reset(seed=3)]
        for _ in range(10):
            *_, truncated, infos = outcome = envs.step(np.array([1, 0]))
            for info in infos if isinstance(infos, list) else []:
                info.get("episode", {}).pop("t", None)
            seen.append(outcome)
            if mode == AutoresetMode.DISABLED and truncated.any():
                seen.append(envs.reset(options={"reset_mask": truncated.copy()}))
        return seen

    for wrap in stacks:
        assert_same(outcomes(wrap(ours)), outcomes(wrap(theirs)))
