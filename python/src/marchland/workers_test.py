import copy
import gc
import os
import signal
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import marchland
from marchland import Batch, EngineError, InputError
from marchland.testing import allowed_actions, is_running

pytestmark = pytest.mark.slow

ARRAYS = (
    *("observations", "masks", "rewards", "terminated", "truncated", "seeds", "ticks_passed", "teacher_actions"),
    *("final_observations", "final_scores", "final_states"),
)
SMALL = {"agents": 3, "generator": {"width": 32, "height": 32}}


def outputs_of(batch: Batch) -> list[Any]:
    arrays = [np.asarray(getattr(batch, name)).tolist() for name in ARRAYS]
    return [
        *arrays,
        batch.state().tolist(),
        batch.final_stats,
        batch.stats(),
        batch.hash(),
        batch.hash(batch.count - 1),
    ]


def shared_files() -> int:
    gc.collect()
    return Path("/proc/self/maps").read_text().count("memfd:marchland")


def drawn_configs() -> Any:
    """Each config depends on how many were drawn before it."""
    random = np.random.default_rng(0)
    return lambda env, seed: {"max_steps": int(random.integers(3, 20)) + env + seed % 2}


def stay(observations: Any, masks: Any) -> list[int]:
    return [0] * len(masks)


@pytest.fixture(scope="module")
def large() -> Iterator[Batch]:
    """Its observations are large enough to be lent."""
    with marchland.make_batch("cogsguard", 16, workers=2, max_steps=100_000) as batch:
        yield batch


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("cogsguard", {**SMALL, "encoding": "compass", "teammates": stay, "controlled": [0, 2], "teacher": "smart"}),
        ("empire", {"encoding": "skills", "step_limit": 15, "reward_terms": {"seats.tiles": 1}}),
    ],
)
def test_any_count_of_workers_gives_the_same_results(game: str, options: dict[str, Any]) -> None:
    one, two = (marchland.make_batch(game, 5, workers=count, configs=drawn_configs(), **options) for count in (1, 2))
    random = np.random.default_rng(0)
    for _ in range(30):
        actions = allowed_actions(one.masks, random)
        one.step(actions)
        two.send(actions)
        two.recv()
        assert outputs_of(one) == outputs_of(two)
    assert one.seeds.min() >= 5
    assert one.replay(4, previous=True).data == two.replay(4, previous=True).data
    snapshot, before = one.snapshot(), [one.hash(), one.observations.tolist(), one.episode_config(4)]
    assert two.snapshot() == snapshot
    two.reset(99)
    two.restore(snapshot)
    assert [two.hash(), two.observations.tolist(), two.episode_config(4)] == before


def test_a_step_that_one_worker_refuses_is_played_by_none(large: Batch) -> None:
    before = large.hash()
    with pytest.raises(InputError, match="env 15, agent 9: 12 is not an action"):
        large.step([1] * 159 + [12])
    with pytest.raises(InputError, match=r"160 actions.*not 80"):
        large.step([1] * 80)
    with pytest.raises(InputError, match="from 0 to 15, not 16"):
        large.stats(16)
    assert large.hash() == before


def test_no_worker_goes_on_alone_when_another_gets_no_config(large: Batch) -> None:
    def interrupted(env: int, seed: int) -> None:
        if env == 15:
            raise KeyboardInterrupt

    large.reset(0, {"config": {"max_steps": 1}})
    before = large.hash()
    try:
        large.set_configs(lambda env, seed: {"agents": 3} if env == 15 else None)
        with pytest.raises(InputError, match="seed 115: This config gives 3 agents"):
            large.reset(100)
        assert (large.hash(), large.seeds[0]) == (before, 0)

        large.set_configs(interrupted)
        with pytest.raises(KeyboardInterrupt):
            large.step([1] * 160)
        before = large.hash()
        with pytest.raises(InputError, match="got no config"):
            large.step([1] * 160)
        assert large.hash() == before
    finally:
        large.set_configs(None)
        large.reset(0)


def test_arrays_and_their_views_never_change(large: Batch) -> None:
    random = np.random.default_rng(0)
    kept = []
    for step in range(24):
        large.step(random.integers(5, size=160))
        if step % 3 == 0:
            view = large.observations[40:].reshape(-1)[::2]
            kept.append((view, view.copy()))
        if step == 12:
            assert all((view == original).all() for view, original in kept)
            del kept[1]
    assert all((view == original).all() for view, original in kept)
    kept.clear()
    large.step([0] * 160)
    assert not large.observations.flags.owndata


@pytest.mark.filterwarnings("ignore:This process.*is multi-threaded:DeprecationWarning")
def test_an_array_that_a_fork_inherits_never_changes(large: Batch) -> None:
    wait, wake = os.pipe()
    observations, original = large.observations, large.observations.copy()
    if (pid := os.fork()) == 0:
        os.read(wait, 1)
        os._exit(int((observations != original).any()))
    del observations
    for action in (1, 3, 2, 4, 1):
        large.step([action] * 160)
    os.write(wake, b".")
    assert os.waitpid(pid, 0)[1] == 0


def test_a_step_may_be_sent_and_received_apart(large: Batch) -> None:
    large.reset(0)
    first = large.observations
    with pytest.raises(InputError, match="No step has been sent"):
        large.recv()
    large.send([1] * 160)
    assert large.observations is first
    with pytest.raises(InputError, match="sent and not received"):
        large.send([1] * 160)
    assert large.replay(9).data["steps"] == 1
    large.recv()
    assert (large.observations != first).any()
    large.send([1] * 160)
    large.reset(0)
    large.step([0] * 160)
    assert large.replay(9).data["steps"] == 1


def test_ctrl_c_loses_no_episode(large: Batch) -> None:
    usual = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    pids = large.engine_pids
    try:
        for attempt in range(30):
            large.reset(0)
            with pytest.raises(KeyboardInterrupt):
                threading.Timer(0.002 + attempt / 10_000, os.kill, (os.getpid(), signal.SIGUSR1)).start()
                while True:
                    large.step([3] * 160)
            observations, snapshot = large.observations, large.snapshot()
            large.restore(snapshot)
            assert (large.observations == observations).all()
            large.step([4] * 160)
    finally:
        signal.signal(signal.SIGUSR1, usual)
    assert large.engine_pids == pids


def test_ctrl_c_in_a_teammate_keeps_the_episode_so_far() -> None:
    calls = iter(range(3, -9, -1))

    def interrupted(observations: Any, masks: Any) -> list[int]:
        if next(calls) == 0:
            raise KeyboardInterrupt
        return stay(observations, masks)

    batch = marchland.make_batch("cogsguard", 1, teammates=interrupted, **SMALL)
    with pytest.raises(KeyboardInterrupt):
        while True:
            batch.step([1])
    assert batch.replay().data["steps"] == 3
    batch.restore(batch.snapshot())
    batch.step([1])


def test_without_copies_the_same_arrays_show_every_step(large: Batch) -> None:
    with marchland.make_batch("cogsguard", 16, copy=False, max_steps=100_000) as batch:
        observations, rewards = batch.observations, batch.rewards
        large.reset(0)
        for each in (batch, large, batch, large):
            each.step([2] * 160)
        assert batch.observations is observations
        assert batch.rewards is rewards
        assert (observations == large.observations).all()
        with copy.deepcopy(batch) as other:
            observations = other.observations
            assert (observations == batch.observations).all()
            for each in (batch, other):
                each.step([3] * 160)
            assert other.observations is observations
            assert (observations == batch.observations).all()


@pytest.mark.skipif(not Path("/proc").exists(), reason="It reads /proc.")
def test_a_worker_that_dies_leaves_no_process_and_no_shared_memory() -> None:
    files = shared_files()
    batch = marchland.make_batch("cogsguard", 16, workers=2)
    pids, snapshot, before = batch.engine_pids, batch.snapshot(), batch.hash()
    assert shared_files() > files
    os.kill(pids[1], signal.SIGKILL)
    with pytest.raises(EngineError, match="killed by signal 9"):
        batch.step([0] * 160)
    assert not any(map(is_running, pids))
    assert shared_files() == files
    batch.restore(snapshot)
    assert batch.hash() == before
    os.kill(batch.engine_pids[0], signal.SIGSTOP)
    batch.send([0] * 160)
    os.kill(batch.engine_pids[0], signal.SIGKILL)
    batch.reset()
    assert batch.seeds[0] == 16
    batch.close()
    assert shared_files() == files


def test_a_copy_keeps_its_workers_stage_configs_and_endings(tmp_path: Path) -> None:
    file = tmp_path / "short.yaml"
    file.write_text("max_steps: 2")
    batch = marchland.make_batch("empire", 2, workers=2, stage="easy", configs=[file, {"max_steps": 3}])
    file.unlink()
    batch.set_stage("hard")
    for _ in range(2):
        batch.step([0, 0])
    other = copy.deepcopy(batch)
    assert other.final_stats[0] is not None
    assert outputs_of(other) == outputs_of(batch)
    for _ in range(4):
        for each in (batch, other):
            each.step([0, 0])
    assert outputs_of(other) == outputs_of(batch)
    assert (len(other.engine_pids), other.stage, other.episode_config(1)["difficulty"]) == (2, "hard", "hard")


@pytest.mark.parametrize("options", [{"workers": 3}, {"workers": 0}, {"workers": "2"}, {"copy": "no"}])
def test_refuses_options_that_cannot_be(options: dict[str, Any]) -> None:
    with pytest.raises(InputError, match=f"{next(iter(options))}.* must be"):
        marchland.make_batch("empire", 2, **options)
    with pytest.raises(InputError, match="is for many envs"):
        marchland.parallel_env("empire", **options)
