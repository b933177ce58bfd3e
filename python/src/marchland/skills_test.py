import copy
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test

import marchland
from marchland.testing import GAMES, IDS, allowed_actions, command_line, gym_env, in_node, play, write

pytestmark = pytest.mark.filterwarnings("error")

SKILLS: dict[str, Any] = {"control": "skills", "max_steps": 120}
OTHERS = {"cogsguard": {"agents": 3, "teammates": "random?control=skills+smart"}, "empire": {"opponents": "hard"}}


class Cycle:
    """Takes each allowed skill in turn."""

    control = "skills"

    def __init__(self) -> None:
        self.calls = 0

    def act(self, _: Any, masks: Any) -> list[int]:
        self.calls += 1
        return [int(ids[self.calls % len(ids)]) for ids in map(np.flatnonzero, masks)]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_passes_the_checkers(game: str) -> None:
    check_env(gym_env(game, **SKILLS), skip_render_check=True)
    parallel_api_test(marchland.parallel_env(game, agents=2, **SKILLS), num_cycles=50)
    api_test(marchland.env(game, agents=2, **SKILLS), num_cycles=50)


@pytest.mark.parametrize("game", GAMES)
def test_an_env_a_policy_and_node_play_one_episode(game: str) -> None:
    env, policy = marchland.parallel_env(game, agents=2, discount=0.9, **SKILLS), Cycle()
    observations, _ = env.reset(seed=3)
    steps, seen = [], []
    while env.agents:
        steps.append(policy.act(None, [each["action_mask"] for each in observations.values()]))
        observations, rewards, _, _, infos = env.step(dict(zip(env.agents, steps[-1], strict=True)))
        seen.append([infos["agent_0"]["ticks_passed"], *rewards.values()])
    body = """
        const env = marchland.make(given.game, given.config, { control: "skills", discount: 0.9 });
        env.reset(3);
        return [given.steps.map((skills) => (env.step(skills), [env.ticksPassed, ...env.rewards])), env.hash()];"""
    assert in_node(body, {"game": game, "config": env.config, "steps": steps}) == [seen, env.hash()]
    assert sum(ticks for ticks, *_ in seen) == 120 > len(steps)

    result = marchland.run(game, Cycle, seed=3, agents=2, max_steps=120)
    assert result["hash"] == env.hash()
    assert not result["readsState"]
    own, played = env.replay().data, result["replay"].data
    assert own["notes"]
    assert [own[key] for key in ("actions", "notes")] == [played[key] for key in ("actions", "notes")]


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_goes_on_with_its_skills_its_teacher_and_the_other_players(game: str) -> None:
    env = gym_env(game, teacher=Cycle, **OTHERS[game], **SKILLS)
    env.reset(seed=1)
    play(env, 4)
    twin = copy.deepcopy(env)
    assert twin.teacher_orders() == env.teacher_orders()
    assert play(twin, 500, seed=1) == play(env, 500, seed=1)
    assert twin.snapshot() == env.snapshot()
    assert twin.restore(env.snapshot())[1]["score"] == env.score()


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_following_the_teacher_plays_its_own_episode(game: str) -> None:
    env = gym_env(game, agents=1, teacher=Cycle, **SKILLS)
    info = env.reset(seed=2)[1]
    while "score" not in info:
        info = env.step(info["teacher_action"])[4]
    assert env.hash() == marchland.run(game, Cycle, seed=2, agents=1, max_steps=120)["hash"]


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_a_vector_env_counts_the_ticks_of_each_episode(mode: str) -> None:
    envs = gymnasium.make_vec(IDS["empire"], 2, autoreset_mode=mode, opponents="hard", step_limit=50, **SKILLS)
    _, info = envs.reset(seed=0)
    random, ticks, lengths = np.random.default_rng(0), np.zeros(2, int), []
    while len(lengths) < 4:
        *_, truncated, info = envs.step(allowed_actions(info["action_mask"], random))
        ticks += info["ticks_passed"] + info.get("final_info", {}).get("ticks_passed", 0)
        lengths += ticks[truncated].tolist()
        ticks[truncated] = 0
    assert set(lengths) == {50}


def test_a_teammate_that_fails_within_a_step_is_blamed_for_its_own_tick() -> None:
    class Brittle:
        def __init__(self) -> None:
            self.ticks = iter(range(3))

        def act(self, observations: Any, _: Any) -> list[int]:
            return [next(self.ticks)] * len(observations)

    with marchland.make_batch("cogsguard", 2, agents=2, teammates=Brittle, **SKILLS) as batch:
        explore = [batch.shape.actions.index("explore")] * 2
        with pytest.raises(marchland.PolicyError, match="failed at step 3 of seed 0"):
            batch.step(explore)
        assert batch.replay().data["actions"][1::2] == "012"
        with pytest.raises(marchland.InputError, match="A policy has failed"):
            batch.step(explore)
        batch.reset(0)
        assert batch.masks[:, explore[0]].all()


def test_a_batch_gives_skills_by_name() -> None:
    with marchland.make_batch("empire", 2, **SKILLS) as batch:
        views = marchland.empire.decode(batch, batch.observations, batch.masks)
        assert all(view.allows("wait") for view in views)
        assert batch.ticks_passed.tolist() == [0, 0]
        batch.step([0, 0])
        assert batch.ticks_passed.min() > 0


def test_refuses_what_does_not_fit() -> None:
    with pytest.raises(marchland.InputError, match="Choose from: actions, skills"):
        gym_env("empire", control="moves")
    with pytest.raises(marchland.InputError, match='The teacher "hard" gives plain actions'):
        gym_env("empire", teacher="hard", **SKILLS)
    env, plain = gym_env("empire", **SKILLS), gym_env("empire", max_steps=120)
    for each in (env, plain):
        each.reset(seed=0)
    with pytest.raises(marchland.InputError, match="999 is not a skill id"):
        env.step(999)
    with pytest.raises(marchland.InputError, match='made with the control "actions"'):
        env.restore(plain.snapshot())


@pytest.mark.slow
@pytest.mark.usefixtures("here")
def test_a_file_declares_its_control_or_its_spec_does() -> None:
    act = "def act(observations, masks):\n    return [mask.nonzero()[0][-1] for mask in masks]\n"
    specs = [write("declares.py", f'control = "skills"\n{act}'), write("plain.py", act) + "?control=skills", "plain.py"]
    hashes = [command_line("run", "empire", "--set=maxSteps=60", f"--policy={spec}")["hash"] for spec in specs]
    assert hashes[0] == hashes[1] != hashes[2]
