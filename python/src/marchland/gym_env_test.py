import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from marchland import InputError
from marchland.testing import GAMES, IDS, command_line, gym_env, play

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("game", "observation"),
    [("cogsguard", "dense"), ("cogsguard", "tokens"), ("empire", "vector"), ("empire", "board")],
)
def test_passes_gymnasiums_checker(game: str, observation: str) -> None:
    # The checker of render modes starts an engine for each, so once a game is enough.
    check_env(gym_env(game, observation=observation), skip_render_check=observation in ("tokens", "board"))


@pytest.mark.heavy
@pytest.mark.parametrize("game", GAMES)
def test_passes_stable_baselines_checker(game: str) -> None:
    from sb3_contrib.common.maskable.utils import get_action_masks
    from stable_baselines3.common import env_checker

    with gymnasium.make(IDS[game], render_mode="rgb_array") as env:
        env_checker.check_env(env, warn=True, skip_render_check=False)
        _, info = env.reset(seed=0)
        assert np.array_equal(get_action_masks(env), info["action_mask"])


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_decides_its_episode_and_the_unseeded_ones_after_it(game: str) -> None:
    def episodes(env: gymnasium.Env, seed: int) -> list[object]:
        seen = []
        for given in (seed, None, None):
            env.reset(seed=given)
            seen.append((play(env, 20), env.hash()))
        return seen

    used, fresh = gym_env(game), gym_env(game)
    other = episodes(used, 2**32 - 1)
    first = episodes(used, 0)
    assert first == episodes(fresh, 0)
    assert len({hash_ for _, hash_ in first + other}) == 6


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("step_limit", "ending"), [(None, (30, True, False)), (30, (30, True, False)), (9, (9, False, True))]
)
def test_flags_each_way_to_end(game: str, step_limit: int | None, ending: tuple[int, bool, bool]) -> None:
    env = gym_env(game, maxSteps=30, step_limit=step_limit)
    env.reset(seed=1)
    steps, *flags = ending
    for _ in range(steps - 1):
        assert env.step(0)[2:4] == (False, False)
    _, _, terminated, truncated, info = env.step(0)
    assert terminated is flags[0] and truncated is flags[1]
    assert info["score"] == env.score()
    with pytest.raises(InputError, match=f"ended at step {steps}. Call reset"):
        env.step(0)


def test_samples_with_its_mask_and_keeps_old_arrays() -> None:
    env = gym_env("empire")
    observation, info = env.reset(seed=3)
    env.action_space.seed(3)
    kept = []
    for _ in range(100):
        kept += [(array, array.copy()) for array in (observation, info["action_mask"])]
        assert np.array_equal(env.action_masks(), info["action_mask"])
        observation, *_, info = env.step(env.action_space.sample(info["action_mask"]))
    assert all(np.array_equal(array, copy) for array, copy in kept)
    assert env.stats()["seats"][0]["invalidActions"] == 0

    env.step(np.argmin(info["action_mask"]))
    assert env.stats()["seats"][0]["invalidActions"] == 1


@pytest.mark.parametrize(
    ("game", "players", "lineup"),
    [
        ("cogsguard", {"teacher": "miner", "teammates": "marshal"}, ["--policy", "miner+marshal*9"]),
        ("empire", {"teacher": "hard", "opponents": "random"}, ["--policy", "hard+random", "--set", "agents=2"]),
    ],
)
def test_following_a_teacher_plays_the_command_lines_episode(game: str, players: dict, lineup: list[str]) -> None:
    env = gym_env(game, maxSteps=150, **players)
    _, info = env.reset(seed=5)
    while "score" not in info:
        (order,) = env.teacher_orders()
        assert info["teacher_action"] == (order["action"] if isinstance(order, dict) else order)
        *_, info = env.step(order)
    expected = command_line("run", game, "--seed", "5", "--set", "maxSteps=150", *lineup)
    assert (env.hash(), info["score"]) == (expected["hash"], expected["score"])


def test_refuses_more_than_one_agent() -> None:
    with pytest.raises(InputError, match=r"Python would play 2.*parallel_env"):
        gym_env("empire", agents=2)
