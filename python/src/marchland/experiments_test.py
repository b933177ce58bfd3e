"""Encodings, stages, configs for each episode, states and reward terms. The library's own tests hold the details."""

import hashlib
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest

import marchland
from marchland import InputError
from marchland.testing import IDS, REPOSITORY, command_line, in_node, write

SMALL = {"agents": 2, "generator": {"width": 32, "height": 32}}


def test_python_and_the_library_agree() -> None:
    options = {"encoding": "planes", "stage": "fetch", "configs": [{"maxSteps": 7}, {"clips": "hard"}]}
    terms = {"agents.action.move.failed": -1}
    batch = marchland.make_batch("cogsguard", 2, reward_terms=terms, **options, **SMALL)
    actions = np.random.default_rng(0).integers(5, size=(20, 4))
    rewards = []
    for step in actions:
        batch.step(step)
        rewards.append(batch.rewards.tolist())
    body = """
        const batch = marchland.makeBatch("cogsguard", given.config, 2, given.options);
        const rewards = given.actions.map((step) => (batch.step(step), [...batch.rewards]));
        const digest = (await import("node:crypto")).createHash("md5").update(batch.observations).digest("hex");
        return [batch.hash(), digest, rewards, [...batch.state()], batch.stages.map(({ name }) => name)];"""
    given = {"config": SMALL, "options": {**options, "rewardTerms": terms}, "actions": actions.tolist()}
    digest, stages = hashlib.md5(batch.observations).hexdigest(), [stage.name for stage in batch.stages]
    assert in_node(body, given) == [batch.hash(), digest, rewards, batch.state().ravel().tolist(), stages]
    assert batch.observations.shape == (4, len(batch.shape.observation.parts[0].names), 11, 11)
    assert batch.state_space.contains(batch.state())
    assert batch.single_state_space.shape == (len(batch.state_names),)


def test_a_reset_takes_a_config_for_one_episode(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    env = marchland.parallel_env("cogsguard", **SMALL)
    monkeypatch.chdir(tmp_path)
    tiny = Path(write("tiny.map", "######\r\n#&@@J#\r\n######\r\n"))
    env.reset(seed=7, options={"config": [write("short.yaml", "max_steps: 3"), {"map": tiny}]})
    while env.agents:
        *_, terminations, _, infos = env.step(dict.fromkeys(env.agents, 4))
    assert (env.config["maxSteps"], env.map_text().split(), all(terminations.values())) == (
        3,
        tiny.read_text().split(),
        True,
    )
    assert infos["agent_1"] == {"score": env.score(), "stats": env.stats()}
    env.replay().save("episode.json")
    assert marchland.Replay.load("episode.json").data["hashes"][-1] == {"step": 3, "hash": env.hash()}

    with pytest.raises(InputError, match="gives 3 agents, but the env has 2"):
        env.reset(options={"config": {"agents": 3}})
    assert env.episode_seed == 7
    for option in ("max_steps", "confg"):
        with pytest.warns(UserWarning, match=f"'{option}' has no effect"):
            env.reset(options={option: 3})
    assert env.config["maxSteps"] == 1000
    assert env.replay(previous=True).data["config"]["maxSteps"] == 3
    assert env.state_space.contains(env.state())

    env.set_stage("work")
    env.reset(options={"stage": None})
    assert env.config["rewards"] == []


def test_a_function_that_fails_raises_its_own_error() -> None:
    batch = marchland.make_batch("empire", 2, max_steps=1)
    batch.set_configs(lambda env, seed: {"max_steps": 1 // env})
    with pytest.raises(ZeroDivisionError):
        batch.step([0, 0])
    with pytest.raises(InputError, match="got no config"):
        batch.step([0, 0])
    batch.set_configs(lambda env, seed: batch.stats(env))
    with pytest.raises(InputError, match="from a function that it is calling"):
        batch.reset(0)
    batch.set_configs(None)
    batch.reset(0)
    batch.step([0, 0])
    assert [stats["ending"] for stats in batch.final_stats] == ["time", "time"]


def test_a_config_for_an_episode_keeps_the_opponents_seated() -> None:
    env = gymnasium.make(IDS["empire"], opponents="easy", max_episode_steps=2)
    env.reset(seed=0, options={"config": {"max_steps": 50}})
    assert "stats" not in env.step(0)[4]
    *_, truncated, info = env.step(0)
    assert (truncated, [seat["player"] for seat in info["stats"]["seats"]]) == (True, ["agent", "agent"])
    assert info["score"] == env.unwrapped.score()


@pytest.mark.parametrize("encoding", ["planes", "skills"])
def test_a_policy_that_declares_an_encoding_is_given_what_the_env_gives(encoding: str, here: Path) -> None:
    source = """
        import numpy as np

        def act(rows, masks):
            assert rows.ndim == (4 if rows.dtype == np.uint8 else 2)
            ranks = (rows.reshape(len(rows), -1).sum(1, keepdims=True, dtype=float).round() + range(masks.shape[1])) % 7
            return ((1 + ranks) * masks).argmax(1)
        """
    scope: dict[str, Any] = {}
    exec(Path(write("mine.py", source)).read_text(), scope)
    batch = marchland.make_batch("cogsguard", 1, encoding=encoding, step_limit=40, max_steps=40, **SMALL)
    while not batch.terminated[0]:
        batch.step(scope["act"](batch.observations, batch.masks))
    wanted = batch.replay(previous=True).data["hashes"][-1]["hash"]
    scope["act"].encoding = encoding
    assert marchland.run("cogsguard", scope["act"], max_steps=40, **SMALL)["hash"] == wanted
    settings = ["--set=maxSteps=40", "--set=agents=2", "--set=generator.width=32", "--set=generator.height=32"]
    assert (
        command_line("run", "cogsguard", "--seed=0", f"--policy=mine.py?encoding={encoding}", *settings)["hash"]
        == wanted
    )


@pytest.mark.heavy
@pytest.mark.parametrize(("encoding", "control"), [("compass", "actions"), ("planes", "actions"), ("skills", "skills")])
def test_onnxruntime_plays_a_runs_model_as_marchland_does(encoding: str, control: str, here: Path) -> None:
    import onnxruntime

    Path("node_modules").symlink_to(REPOSITORY / "node_modules")
    tuning = [
        f"--tune={each}" for each in (f"encoding={encoding}", f"control={control}", "samples=500", "validationSeeds=2")
    ]
    command_line("train", "cogsguard", "--out=run", "--updates=1", "--workers=1", "--set=maxSteps=60", *tuning)
    session = onnxruntime.InferenceSession("run/best.onnx")
    batch = marchland.make_batch("cogsguard", 1, encoding=encoding, max_steps=60)
    while not batch.terminated[0]:
        rows = batch.observations.reshape(batch.agent_count, -1).astype(np.float32)
        (logits,) = session.run(None, {"rows": rows})
        batch.step(np.where(batch.masks[:, : logits.shape[1]], logits, -np.inf).argmax(1))
    played = [marchland.run("cogsguard", f"run/best.{kind}?temperature=0", max_steps=60) for kind in ("onnx", "json")]
    assert [each["hash"] for each in played] == [batch.replay(previous=True).data["hashes"][-1]["hash"]] * 2
