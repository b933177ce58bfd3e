"""Snapshots, pickles, other players and bad input, which every interface gets from its engine batch."""

import copy
import json
import os
import pickle
import signal
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import marchland
from marchland import InputError, PolicyError
from marchland.testing import GAMES, REPOSITORY, gym_env, play

FIXTURES = Path(__file__).parent / "fixtures"
OTHERS = {"cogsguard": {"teammates": "smart"}, "empire": {"opponents": "random"}}


@pytest.mark.parametrize("name", ["replay-v1.json", "replay-v1-empire.json"])
def test_a_stored_replays_actions_give_its_hashes(name: str) -> None:
    replay = json.loads((REPOSITORY / "src/runtime/fixtures" / name).read_text())
    actions = np.array([int(digit, 36) for digit in replay["actions"]]).reshape(replay["steps"], -1).tolist()
    for full in replay["fullActions"]:
        actions[full["step"]][full["agent"]] = full["action"]
    env = marchland.parallel_env(replay["game"], **{**replay["config"], "map": replay["map"]})
    env.reset(seed=replay["seed"])
    hashes = [env.hash()]
    for step in actions:
        env.step(dict(zip(env.possible_agents, step, strict=True)))
        hashes.append(env.hash())
    assert [{"step": entry["step"], "hash": hashes[entry["step"]]} for entry in replay["hashes"]] == replay["hashes"]


@pytest.mark.parametrize("game", GAMES)
def test_a_snapshot_or_pickle_goes_on_alike_with_the_other_players_memory(game: str) -> None:
    env = gym_env(game, **OTHERS[game])
    env.reset(seed=9)
    play(env, 60)
    snapshot, twin = env.snapshot(), pickle.loads(pickle.dumps(env))
    assert twin.engine_pid != env.engine_pid

    def future(env: Any) -> object:
        seen = play(env, 60, seed=1), env.hash(), env.replay().data
        env.reset()
        return seen, env.hash()

    expected = future(env)
    assert future(twin) == expected
    env.restore(snapshot)
    assert future(env) == expected


def test_a_copy_of_a_batch_or_of_an_unused_env_works() -> None:
    batch = marchland.make_batch("empire", 2, maxSteps=3)
    batch.step([1, 0])
    twin = copy.deepcopy(batch)
    for _ in range(4):
        batch.step([0, 6])
        twin.step([0, 6])
    assert (twin.hash(), twin.seeds.tolist()) == (batch.hash(), [2, 3])
    assert list(copy.deepcopy(marchland.parallel_env("empire")).reset(seed=0)[0]) == ["agent_0"]


def test_what_was_stored_with_the_former_easy_plays_on_with_it() -> None:
    restored = gym_env("empire", difficulty="easy")
    restored.restore((FIXTURES / "snapshot-v1-easy.bin").read_bytes())
    unpickled = pickle.loads((FIXTURES / "env-v1-easy.pickle").read_bytes())
    for env in [restored, copy.deepcopy(restored), unpickled]:
        for _ in range(300):
            env.step(0)
        assert env.hash() == "156e0f687302568a"
        assert env.replay().data["config"]["cpu"]["easy"]["claimGap"] == 9


def test_restores_a_stored_snapshot_and_refuses_unfit_ones() -> None:
    snapshot = (FIXTURES / "snapshot-v1.bin").read_bytes()
    env = gym_env("empire")
    env.restore(snapshot)
    assert (env.hash(), env.replay().data["steps"]) == ("a6eb6ac6e1749415", 50)
    for unfit, message in [
        (snapshot[:-8], "damaged"),
        (b"", "not a snapshot"),
        ("text", "takes the bytes"),
        (snapshot[:4] + b"\2" + snapshot[5:], "version 2. Upgrade"),
    ]:
        with pytest.raises(InputError, match=message):
            env.restore(unfit)
    assert env.hash() == "a6eb6ac6e1749415"
    with pytest.raises(InputError, match="config"):
        gym_env("empire", difficulty="hard").restore(snapshot)


@pytest.mark.parametrize(
    ("game", "config", "message"),
    [
        ("chess", {}, "chess.*cogsguard"),
        ("empire", {"max_step": 5}, "max_step.*maxSteps"),
        ("cogsguard", {"agents": 21}, "agents.*20"),
        ("cogsguard", {"maxSteps": float("nan")}, "finite numbers"),
        ("cogsguard", {"teammates": "marshall"}, "teammates.*marshal"),
        ("cogsguard", {"opponents": "noop"}, "no opponents. Give teammates"),
        ("cogsguard", {"controlled": [0]}, "Nobody plays agent 1"),
        ("empire", {"teacher": len}, "teacher must be a policy spec"),
        ("empire", {"render_mode": "window"}, "render_mode must be"),
        ("empire", {"timeout": 0}, "timeout must be"),
    ],
)
def test_names_what_is_wrong_with_a_config(game: str, config: dict[str, Any], message: str) -> None:
    with pytest.raises(InputError, match=message):
        marchland.parallel_env(game, **config)


def test_refuses_bad_seeds_and_actions_and_stays_as_it_was() -> None:
    env = gym_env("empire")
    with pytest.raises(InputError, match="Call reset first"):
        env.step(0)
    env.reset(seed=np.int64(1))
    before = env.hash()
    for seed in (-1, 2**32, 1.5, "7", True):
        with pytest.raises(InputError, match="seed must be a whole number from 0 to 4294967295"):
            env.reset(seed=seed)
    for action, message in [
        (13, "13"),
        (-1, "-1"),
        (0.5, r"0\.5"),
        (float("nan"), "NaN"),
        (None, "null"),
        ("idle", "idle"),
        ([0, 0], "takes 1 action, not 2"),
        ({"action": 1, "tile": [99, 99]}, "tile"),
    ]:
        with pytest.raises(InputError, match=message):
            env.step(action)
    assert env.hash() == before


def test_reads_a_map_file_as_windows_saves_it(tmp_path: Path) -> None:
    env = marchland.make_batch("empire", 1)
    path = tmp_path / "my map.txt"
    path.write_text(env.map_text(), "utf-8-sig", newline="\r\n")
    assert marchland.make_batch("empire", 1, map=path).hash() == env.hash()
    path.write_text(env.map_text(), "utf-16")
    with pytest.raises(InputError, match=r"my map\.txt: The file is not UTF-8"):
        marchland.make_batch("empire", 1, map=path)


def test_a_failed_teammate_leaves_a_replay_and_an_env_that_resets(tmp_path: Path) -> None:
    policy = tmp_path / "frail.ts"
    policy.write_text("""export default () => {
        let step: number = 0;
        return { act(_: unknown, masks: Uint8Array[]) {
            if (step++ === 5) throw new Error("Lost.");
            return masks.map(() => 1);
        } };
    };""")
    env = gym_env("cogsguard", teammates=policy)
    env.reset(seed=2)
    with pytest.raises(PolicyError, match=r"failed at step 5 of seed 2: Lost") as failure:
        play(env, 10)
    assert (failure.value.policy, failure.value.step, failure.value.seed) == (str(policy), 5, 2)
    assert env.replay().data["steps"] == 5
    with pytest.raises(InputError, match="Call reset or restore"):
        env.step(0)
    env.reset(seed=2)
    assert len(play(env, 4)) == 4

    with pytest.raises(PolicyError):
        play(env, 10)
    twin = pickle.loads(pickle.dumps(env))
    assert twin.replay().data == env.replay().data
    with pytest.raises(InputError, match="Call reset or restore"):
        twin.step(0)


def test_a_pickle_finds_its_policy_file_from_another_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "north.mjs").write_text("export default () => ({ act: (seen) => seen.map(() => 1) });")
    monkeypatch.chdir(tmp_path)
    env = gym_env("cogsguard", teammates="./north.mjs")
    env.reset(seed=1)
    stored = pickle.dumps(env)
    monkeypatch.chdir(FIXTURES)
    expected = play(env, 5)
    assert play(pickle.loads(stored), 5) == expected

    archive = tmp_path / "archive"
    archive.mkdir()
    (tmp_path / "north.mjs").rename(archive / "north.mjs")
    monkeypatch.chdir(archive)
    assert play(pickle.loads(stored), 5) == expected


def test_opens_in_a_folder_that_was_deleted(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()
    assert marchland.make_batch("empire", 1).seeds.tolist() == [0]


def test_warns_that_a_copy_of_a_killed_env_has_no_episode() -> None:
    env = gym_env("empire")
    env.reset(seed=1)
    os.kill(env.engine_pid, signal.SIGKILL)
    with pytest.raises(marchland.EngineError):
        env.step(0)
    with pytest.warns(UserWarning, match="engine is gone"):
        twin = copy.deepcopy(env)
    with pytest.raises(InputError, match="Call reset first"):
        twin.step(0)


def test_a_teacher_that_writes_over_its_view_does_not_change_pythons(tmp_path: Path) -> None:
    scribbler = tmp_path / "scribbler.mjs"
    scribbler.write_text("export default () => ({ act: (seen) => seen.map((row) => (row.fill(9), 0)) });")
    taught = marchland.make_batch("cogsguard", 1, teacher=scribbler)
    assert np.array_equal(taught.observations, marchland.make_batch("cogsguard", 1).observations)
