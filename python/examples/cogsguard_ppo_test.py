"""What the two one-file trainers have in common. Torch is imported inside the tests, so that they can be collected."""

import importlib
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import pytest

import marchland

pytestmark = pytest.mark.heavy

NODE_MODULES = Path(__file__).parents[2] / "node_modules"
TINY = ["--envs=2", "--steps=160", "--hidden=8", "--minibatches=2", "--device=cpu"]


@pytest.fixture(params=["skills", "recurrent"])
def trainer(request: pytest.FixtureRequest, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> ModuleType:
    (tmp_path / "node_modules").symlink_to(NODE_MODULES)
    monkeypatch.chdir(tmp_path)
    return importlib.import_module(f"cogsguard_ppo_{request.param}")


def hash_of_best_choices(trainer: ModuleType, actor: Any, seed: int, ticks: int) -> str:
    import torch

    is_recurrent = hasattr(trainer, "Actor")
    encoding = "planes" if is_recurrent else "skills"
    with marchland.make_batch("cogsguard", 1, encoding=encoding, max_steps=ticks) as batch, torch.no_grad():
        batch.reset(seed)
        memory = torch.zeros(batch.agent_count, actor.memory_size) if is_recurrent else None
        while not batch.terminated[0]:
            observations = torch.tensor(batch.observations).float()
            logits, memory = actor(observations, memory) if is_recurrent else (actor(observations), None)
            batch.step(np.where(batch.masks, logits, -np.inf).argmax(1))
        return batch.replay(previous=True).data["hashes"][-1]["hash"]


def test_an_interrupted_run_leaves_curves_and_a_model_that_plays_as_the_network_does(
    trainer: ModuleType, monkeypatch: pytest.MonkeyPatch
) -> None:
    import onnx
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    actors, report, export = [], trainer.report, trainer.export

    def report_and_interrupt(*figures: Any) -> None:
        report(*figures)
        raise KeyboardInterrupt

    monkeypatch.setattr(trainer, "REPORT_EVERY", 2)
    monkeypatch.setattr(trainer, "report", report_and_interrupt)
    monkeypatch.setattr(trainer, "export", lambda actor, path: (actors.append(actor), export(actor, path)))
    trainer.main(["--out=run", *TINY])

    curves = EventAccumulator("run").Reload()
    (entropy,) = curves.Scalars("train/entropy")
    assert entropy.step > 0 and entropy.value > 0
    assert any(tag.startswith("score/") for tag in curves.Tags()["scalars"])

    assert {each.key: each.value for each in onnx.load("run/policy.onnx").metadata_props}[
        "marchland-temperature"
    ] == "1"
    result = marchland.evaluate(
        "cogsguard", ["run/policy.onnx?temperature=0", "run/policy.onnx"], seeds=[3], max_steps=60
    )
    best, sampled = (episode["hash"] for episode in result["episodes"])
    assert best == hash_of_best_choices(trainer, actors[0], seed=3, ticks=60)
    assert sampled != best


def test_a_seed_decides_the_run_and_a_time_limit_ends_it(trainer: ModuleType, monkeypatch: pytest.MonkeyPatch) -> None:
    weights = []
    monkeypatch.setattr(trainer, "export", lambda actor, _: weights.append([w.tolist() for w in actor.parameters()]))
    for at, words in enumerate([["--updates=1"], ["--minutes=0"], ["--updates=1", "--seed=1"]]):
        trainer.main([f"--out=run-{at}", *TINY, "--steps=32", *words])
    assert weights[0] == weights[1] != weights[2]


@pytest.mark.parametrize(("word", "message"), [("--out=.", "exists"), ("--discount=2", "at most 1")])
def test_a_mistake_is_refused_before_training(
    trainer: ModuleType, word: str, message: str, capsys: pytest.CaptureFixture[str]
) -> None:
    with pytest.raises(SystemExit):
        trainer.main([word])
    assert message in capsys.readouterr().err


def test_a_skill_earns_all_until_the_next_choice_and_a_cut_off_one_is_no_sample() -> None:
    from cogsguard_ppo_skills import estimate_advantages

    columns = ["chose", "values", "rewards", "ticks", "terminated", "truncated"]
    rows = [
        (True, 1.0, 1.0, 1, False, False),
        (False, 0.0, 2.0, 2, False, False),
        (True, 8.0, 72.0, 1, True, False),
        (True, 3.0, 1.0, 2, False, False),
        (True, 4.0, 50.0, 1, False, True),
        (True, 9.0, 50.0, 1, False, False),
    ]
    steps = {name: np.array(column)[:, None] for name, column in zip(columns, zip(*rows, strict=True), strict=True)}
    advantages, is_sample = estimate_advantages(steps, discount=0.5, gae_lambda=0.5)
    assert is_sample[:, 0].tolist() == [True, False, True, True, False, False]
    # The first choice lasts three ticks: 1 + 2 / 2 in rewards, then 8 / 8 in value and 64 / 64 of the next advantage.
    assert advantages[is_sample].tolist() == [2 + 1 + 1 - 1, 72 - 8, 1 + 4 / 4 - 3]


def test_a_moves_advantage_stops_at_the_end_of_its_episode() -> None:
    import torch
    from cogsguard_ppo_recurrent import estimate_advantages

    rewards, values = torch.tensor([1.0, 6.0, 3.0]), torch.tensor([1.0, 2.0, 4.0])
    advantages = estimate_advantages(rewards, values, torch.tensor([False, True, False]), torch.tensor(8.0), 0.5, 0.5)
    assert advantages.tolist() == [1 + 2 / 2 - 1 + 4 / 4, 6 - 2, 3 + 8 / 2 - 4]


def test_turning_the_planes_turns_the_recurrent_actors_moves() -> None:
    import torch
    from cogsguard_ppo_recurrent import Actor

    torch.manual_seed(0)
    actor, clockwise = Actor(8), ["north", "east", "south", "west"]
    torch.nn.init.normal_(actor.head.weight)
    with marchland.make_batch("cogsguard", 1, encoding="planes") as batch:
        for action in [1, 1, 4]:
            batch.step([action] * batch.agent_count)
        planes, names = torch.tensor(batch.observations), batch.shape.observation.parts[0].names
        moves = [batch.shape.actions.index(way) for way in clockwise]
    turned, memory = planes.rot90(-1, (2, 3)), torch.randn(len(planes), actor.memory_size)
    for fact in ["offset", "lastAction"]:
        ways = [names.index(f"{fact}.{way}") for way in clockwise]
        turned[:, ways] = planes[:, ways].roll(1, dims=1)
    logits, turned_logits = actor(planes, memory)[0], actor(turned, memory.roll(8, dims=1))[0]
    torch.testing.assert_close(turned_logits[:, moves], logits[:, moves].roll(1, dims=1), atol=1e-3, rtol=0)


def test_the_shaping_pays_the_agent_that_brings_what_is_scarce() -> None:
    from cogsguard_ppo_recurrent import Args, Shaping

    with marchland.make_batch("cogsguard", 1, agents=3) as batch:
        names = batch.state_names

    def state(amounts: dict[str, float]) -> np.ndarray:
        return np.array([[amounts.get(name, 0) for name in names]])

    # Agents 0 and 1 mine oxygen and carbon, and agent 2 deposits silicon. Only oxygen is plentiful.
    before = state({"stock.oxygen": 0.9, "agent2.cargo": 1})
    after = state({"stock.oxygen": 0.9, "stock.silicon": 0.44, "agent0.cargo": 1, "agent1.cargo": 1})
    bumped = np.array([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]])
    rewards = Shaping(Args(envs=1, mining=1)).rewards(before, after, bumped, np.array([False]))
    assert rewards == pytest.approx([0, 0.47, 0.47], abs=0.01)
