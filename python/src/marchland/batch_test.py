import hashlib
from typing import Any

import numpy as np
import pytest

import marchland
from marchland.testing import allowed_actions, in_node

CASES = [
    ("cogsguard", {"rules": "classic", "observation": "tokens", "maxSteps": 60}, None),
    ("cogsguard", {}, 70),
    ("empire", {"size": "medium", "agents": 2, "maxSteps": 60}, None),
    ("empire", {"observation": "board"}, 70),
]

IN_NODE = """
const { createHash } = await import("node:crypto");
return given.map(({ game, config, stepLimit, actions }) => {
  const batch = marchland.makeBatch(game, config, 3, { stepLimit: stepLimit ?? undefined });
  const outputs = createHash("sha256");
  batch.reset(2 ** 32 - 2);
  for (const step of actions) {
    batch.step(step);
    const { observations, masks, rewards, terminated, truncated, seeds, finalObservations, finalScores } = batch;
    for (const array of [observations, masks, rewards, terminated, truncated, seeds]) outputs.update(array);
    const ended = terminated.map((flag, env) => flag | truncated[env]);
    if (ended.every(Boolean)) outputs.update(finalObservations).update(finalScores);
  }
  return { hash: batch.hash(), second: batch.hash(1), stats: batch.stats(), outputs: outputs.digest("hex") };
});
"""


def play(game: str, config: dict[str, Any], step_limit: int | None) -> tuple[dict[str, Any], dict[str, Any]]:
    random = np.random.default_rng(0)
    actions, kept = [], []
    with marchland.make_batch(game, 3, step_limit=step_limit, **config) as batch:
        batch.reset(2**32 - 2)
        for _ in range(150):
            actions.append(allowed_actions(batch.masks, random).tolist())
            batch.step(actions[-1])
            kept += [batch.observations, batch.masks, batch.rewards, batch.terminated, batch.truncated, batch.seeds]
            if (batch.terminated | batch.truncated).all():
                kept += [batch.final_observations, batch.final_scores]
        assert len(kept) == 150 * 6 + 2 * 2
        # Read only now, so a later step that changed an array would show.
        outputs = hashlib.sha256(b"".join(array.tobytes() for array in kept)).hexdigest()
        result = {"hash": batch.hash(), "second": batch.hash(1), "stats": batch.stats(), "outputs": outputs}
    return {"game": game, "config": config, "stepLimit": step_limit, "actions": actions}, result


def test_gives_the_hashes_and_every_byte_that_the_typescript_batch_gives() -> None:
    games, results = zip(*(play(*case) for case in CASES), strict=True)
    assert in_node(IN_NODE, games) == list(results)


def test_a_refused_step_changes_no_env() -> None:
    with marchland.make_batch("cogsguard", 2) as batch:
        assert batch.observations.shape == (20, batch.shape.observation.size)
        before = batch.hash()
        for actions, message in [([1] * 19, "takes 20 actions.* not 19"), ([1] * 19 + [256], "env 1.*256")]:
            with pytest.raises(marchland.InputError, match=message):
                batch.step(actions)
        assert batch.hash() == before
        batch.step(np.ones((2, 10), np.uint8))
        assert batch.hash() != before


def test_a_teachers_ids_play_its_game_in_every_env() -> None:
    with marchland.make_batch("cogsguard", 2, teacher="marshal", maxSteps=200) as batch:
        batch.reset(3)
        while not batch.terminated.any():
            batch.step(batch.teacher_actions)
        episodes = marchland.evaluate("cogsguard", "marshal", seeds=[3, 4], maxSteps=200)["episodes"]
        assert batch.final_scores[::10].tolist() == [episode["score"] for episode in episodes]
        assert batch.replay(1, previous=True).data["hashes"][-1]["hash"] == episodes[1]["hash"]


def test_warns_of_actions_that_look_transposed() -> None:
    batch = marchland.make_batch("cogsguard", 3)
    with pytest.warns(UserWarning, match=r"transposed. Give \(3, 10\)"):
        batch.step(np.zeros((10, 3), int))


def test_goes_on_from_a_single_envs_snapshot_at_its_end() -> None:
    env = marchland.parallel_env("empire", maxSteps=2)
    env.reset(seed=4)
    while env.agents:
        last = env.step({"agent_0": 0})[0]["agent_0"]["observation"]
    batch = marchland.make_batch("empire", 1, maxSteps=2)
    batch.restore(env.snapshot())
    assert np.array_equal(batch.final_observations[0], last)
    batch.step([0])
    assert (batch.seeds.tolist(), batch.terminated.tolist()) == ([5], [False])
