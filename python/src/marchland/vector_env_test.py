from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from marchland import GymVectorEnv, InputError
from marchland.testing import IDS, allowed_actions

pytestmark = pytest.mark.filterwarnings("error")


def assert_same(ours: Any, theirs: Any) -> None:
    """In types too."""
    assert data_equivalence(ours, theirs, exact=True)


@pytest.mark.parametrize(
    ("game", "mode", "limit"),
    [
        ("empire", AutoresetMode.NEXT_STEP, {"maxSteps": 7}),
        ("empire", AutoresetMode.SAME_STEP, {"step_limit": 7}),
        ("empire", AutoresetMode.DISABLED, {"maxSteps": 7}),
        ("cogsguard", AutoresetMode.NEXT_STEP, {"step_limit": 7}),
        ("cogsguard", AutoresetMode.SAME_STEP, {"maxSteps": 7}),
    ],
)
def test_equals_sync_vector_env_across_episode_ends(game: str, mode: AutoresetMode, limit: dict[str, int]) -> None:
    config = {"teacher": "random", **limit}
    ours = gymnasium.make_vec(IDS[game], 2, autoreset_mode=mode, **config)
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


def test_works_under_a_vector_wrapper() -> None:
    envs = RecordEpisodeStatistics(gymnasium.make_vec(IDS["empire"], 3, max_episode_steps=5))
    envs.reset(seed=[5, 6, 7])
    *_, terminated, truncated, info = [envs.step([0, 0, 0]) for _ in range(5)][-1]
    assert truncated.all() and not terminated.any()
    assert info["episode"]["l"].tolist() == [5, 5, 5]
    with pytest.raises(InputError, match="each of 3 envs"):
        envs.reset(seed=[1, 2])
