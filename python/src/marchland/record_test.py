import json
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import marchland
from marchland import Dataset, InputError
from marchland.testing import FALL, REPOSITORY, write

pytestmark = pytest.mark.filterwarnings("error")

STORED = Path(__file__).parent / "fixtures" / "dataset-v1.npz"
BY_SKILLS = "random?control=skills"


def aims_at_a_tech(_: Any, masks: Any) -> list[Any]:
    return [{"action": 6, "tech": 1} if mask[6] else int(np.flatnonzero(mask)[-1]) for mask in masks]


def assert_replays(data: Dataset) -> None:
    """An env that is given the rows' actions gives all else that they hold."""
    env = marchland.parallel_env(data.game, config=data.config, **data.options)
    row = 0
    for episode, seed in enumerate(data.episode_seeds):
        options = {"config": data.episode_configs[episode]} if data.episode_configs else None
        (seen, _), tick, scores = env.reset(seed, options), 0, {}
        while env.agents:
            rows = dict(zip(env.agents, range(row, len(data)), strict=False))
            after, rewards, terminations, truncations, infos = env.step(
                {name: data.order(at) for name, at in rows.items()}
            )
            for name, at in rows.items():
                assert (data.seeds[at], data.ticks[at], f"agent_{data.agents[at]}") == (seed, tick, name)
                assert np.array_equal(data.observations[at], seen[name]["observation"])
                assert np.array_equal(data.masks[at], seen[name]["action_mask"])
                assert (data.rewards[at], data.ticks_passed[at]) == (rewards[name], infos[name].get("ticks_passed", 1))
                assert (data.terminations[at], data.truncations[at]) == (terminations[name], truncations[name])
                scores[name] = infos[name].get("score")
            seen, tick, row = after, tick + data.ticks_passed[row], row + len(rows)
        assert (env.hash(), list(scores.values())) == (data.hashes[episode], data.scores[episode].tolist())
        # To a seat that is out, PettingZoo's env repeats an earlier observation.
        finals = dict(zip(env.possible_agents, data.final_observations[episode], strict=True))
        same = [np.array_equal(finals[name], seen[name]["observation"]) for name in seen if finals[name].any()]
        assert all(same)
    assert row == len(data)


def slow(*values: Any) -> Any:
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("game", "policy", "options", "config"),
    [
        ("empire", ["hard", "random", "random"], {}, {"agents": 3, "size": "medium", "max_steps": 300}),
        ("cogsguard", BY_SKILLS, {"control": "skills", "encoding": "skills"}, {"agents": 2, "max_steps": 60}),
        slow("cogsguard", ["marshal", BY_SKILLS, "marshal"], {"encoding": "planes"}, {"agents": 3, "max_steps": 60}),
        slow("empire", BY_SKILLS, {"control": "skills", "discount": 0.9}, {"agents": 2, "max_steps": 300}),
        slow("empire", BY_SKILLS, {}, {"agents": 2, "max_steps": 100}),
        slow("empire", aims_at_a_tech, {"encoding": "summary"}, {"max_steps": 100}),
        slow("empire", REPOSITORY / "examples/policies/linear.onnx", {}, {"max_steps": 20}),
        slow("empire", "mine.py", {}, {"max_steps": 20}),
        slow("empire", "noop+hard", {}, {"size": "medium", "seats": FALL["seats"], "max_steps": 700}),
    ],
)
@pytest.mark.usefixtures("here")
def test_records_the_episodes_of_run_and_its_rows_replay_them(
    game: str, policy: Any, options: Any, config: Any
) -> None:
    write("mine.py", "def act(observations, masks):\n    return [mask.nonzero()[0][-1] for mask in masks]\n")
    data = marchland.record(game, policy, seeds=[5, 0], **options, **config)
    assert data.hashes[1] == marchland.run(game, policy, seed=0, **config)["hash"]
    assert_replays(data)


@pytest.mark.slow
def test_records_some_agents_with_a_config_for_each_episode() -> None:
    players = {"controlled": [1], "teammates": "miner", "agents": 2}
    data = marchland.record(
        "cogsguard", "marshal", seeds="0..1", configs=[{"max_steps": 4}, {}], step_limit=6, **players
    )
    assert (data.ticks[data.terminations].tolist(), data.ticks[data.truncations].tolist()) == ([3], [5])
    assert_replays(data)
    assert_replays(marchland.record("empire", "hard", seeds=[0], opponents="easy", step_limit=20))


def test_reads_a_stored_file_and_saves_it_again(here: Path) -> None:
    data = Dataset.load(STORED)
    assert repr(data) == "<Dataset of expert in empire, 2 episodes, 80 rows>"
    assert data.aims and data.options == {"step_limit": 40}
    assert_replays(data)
    data.save("copy.npz")
    np.testing.assert_equal(vars(Dataset.load("copy.npz")), vars(data))
    with pytest.raises(FileExistsError, match="overwrite=True"):
        data.save("copy.npz")

    data.rewards = np.array([lambda: "cannot be saved"])
    with pytest.raises(Exception, match="pickle"):
        data.save("copy.npz", overwrite=True)
    assert len(Dataset.load("copy.npz")) == 80
    assert [file.name for file in here.iterdir()] == ["copy.npz"]


@pytest.mark.usefixtures("here")
def test_refuses_a_file_that_it_cannot_read() -> None:
    with np.load(STORED) as file:
        arrays = dict(file)
    np.savez("newer.npz", **{**arrays, "about": json.dumps({**json.loads(str(arrays["about"])), "version": 2})})
    np.savez("uneven.npz", **{**arrays, "actions": arrays["actions"][1:]})
    np.savez("other.npz", weights=[1])
    Path("cut.npz").write_bytes(STORED.read_bytes()[:-100])
    with pytest.raises(InputError, match=r"format version 2.*Update"):
        Dataset.load("newer.npz")
    for name in ("uneven.npz", "other.npz", "cut.npz"):
        with pytest.raises(InputError, match=f"{name}: The file is not a data set"):
            Dataset.load(name)


@pytest.mark.parametrize(
    ("policy", "given", "error", "message"),
    [
        ("noop", {"path": STORED}, FileExistsError, "overwrite=True"),
        ("noop", {"path": "data.csv"}, InputError, "ends in .npz"),
        ("noop", {"path": "nowhere/data.npz"}, FileNotFoundError, "no folder nowhere"),
        ("noop", {"seeds": []}, InputError, "at least one seed"),
        ("noop", {"seed": 1}, InputError, "no teacher or seed"),
        (None, {}, InputError, "The policy must be"),
        ("noop", {"seeds": range(200_000), "encoding": "planes"}, InputError, "GB of memory is free"),
        slow("noop", {"seeds": [1, 1]}, InputError, "given twice"),
        slow("marshal", {"control": "skills"}, InputError, '"marshal" chooses no skills'),
        slow(f"{BY_SKILLS}+./mine.py", {"encoding": "skills", "agents": 2}, InputError, "A mixed team"),
    ],
)
@pytest.mark.usefixtures("here")
def test_refuses_before_it_plays(policy: Any, given: dict[str, Any], error: type[Exception], message: str) -> None:
    write("mine.py", 'control = "skills"\ndef act(observations, masks):\n    return [0]\n')
    with pytest.raises(error, match=message):
        marchland.record("cogsguard", policy, **given)
