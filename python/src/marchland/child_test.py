import gc
import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import gymnasium
import pytest

import marchland
from marchland import EngineError, EngineTimeoutError
from marchland.testing import IDS, eventually, gym_env, is_running, play

pytestmark = [
    pytest.mark.slow,
    # Python warns of any fork in a process with threads, and NumPy starts some.
    pytest.mark.filterwarnings("ignore:This process.*is multi-threaded:DeprecationWarning"),
]


def test_a_killed_engine_is_named_and_restore_starts_another() -> None:
    env = gym_env("empire")
    env.reset(seed=1)
    snapshot, before = env.snapshot(), env.hash()
    os.kill(env.engine_pid, signal.SIGKILL)
    for _ in range(2):
        with pytest.raises(EngineError, match="killed by signal 9"):
            env.step(0)
    env.restore(snapshot)
    assert env.hash() == before


def test_a_stalled_engine_times_out_and_is_ended() -> None:
    # The actions overfill the pipe, so writing must not block either.
    batch = marchland.make_batch("cogsguard", 2000, agents=20, generator={"width": 32, "height": 32})
    # A short timeout from the start could strike a healthy engine on a busy machine.
    batch._envs.workers.children[0].timeout = 0.3
    pid = batch.engine_pid
    os.kill(pid, signal.SIGSTOP)
    with pytest.raises(EngineTimeoutError, match=r"stalled.* step for 0\.3 s"):
        batch.step([0] * 40_000)
    assert not is_running(pid)


def test_the_timeout_covers_a_node_that_never_answers(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    node = tmp_path / "node"
    node.write_text('#!/bin/sh\n[ "$1" = --version ] && echo v22.0.0 || exec sleep 60\n')
    node.chmod(0o755)
    monkeypatch.setenv("MARCHLAND_NODE", str(node))
    with pytest.raises(EngineTimeoutError, match=r"open for 0\.2 s.*raise timeout"):
        gym_env("empire", timeout=0.2)


def test_closing_or_dropping_an_env_ends_its_engine() -> None:
    closed, dropped = gym_env("empire"), gym_env("empire")
    closed.reset()
    pids = [closed.engine_pid, dropped.engine_pid]
    assert all(map(is_running, pids))
    closed.close()
    closed.close()
    del dropped
    gc.collect()
    assert not any(map(is_running, pids))
    with pytest.raises(EngineError, match="closed"):
        closed.step(0)


def test_no_engine_outlives_a_killed_parent(tmp_path: Path) -> None:
    """One engine is idle, with a fork of its parent still alive. The other is stuck in a policy."""
    policy = tmp_path / "stuck.mjs"
    policy.write_text('export default () => ({ act() { console.log("stuck"); for (;;); } });')
    script = """
import marchland, os, sys
idle, busy = marchland.parallel_env("empire"), marchland.parallel_env("empire", opponents=sys.argv[1])
if os.fork() == 0:
    sys.stdin.read()
    os._exit(0)
print(idle.engine_pid, busy.engine_pid, flush=True)
busy.reset()
"""
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([sys.executable, "-W", "ignore", "-c", script, policy], text=True, **pipes) as parent:
        pids = [int(word) for word in parent.stdout.readline().split()]
        assert parent.stdout.readline() == "stuck\n"
        assert [is_running(pid) for pid in pids] == [True, True]
        parent.kill()
        assert eventually(lambda: not any(map(is_running, pids)))


def test_an_interrupted_call_never_leaves_a_stale_answer(tmp_path: Path) -> None:
    policy = tmp_path / "interrupts.mjs"
    policy.write_text("""export default () => { let step = 0; return { act() {
        if (step++ === 1) { process.kill(process.ppid, "SIGUSR1"); for (;;); }
        return [0];
    } } };""")
    env = gym_env("empire", opponents=policy)
    first, _ = env.reset(seed=0)
    usual = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            env.step(0)
    finally:
        signal.signal(signal.SIGUSR1, usual)
    with pytest.raises(EngineError, match=r"interrupted\. Call reset"):
        env.step(0)
    assert (env.reset(seed=0)[0] == first).all()


def play_on(env: Any) -> str:
    play(env, 20)
    return env.hash()


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_an_env_sent_to_another_process_goes_on_there(method: str) -> None:
    env = gym_env("cogsguard")
    env.reset(seed=6)
    play(env, 20)
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        assert pool.submit(play_on, env).result() == play_on(env)


def test_a_fork_gets_its_own_engine_and_spares_its_parents() -> None:
    env = gym_env("empire")
    env.reset(seed=6)
    snapshot = env.snapshot()
    context = multiprocessing.get_context("fork")
    results = context.SimpleQueue()

    def in_fork() -> None:
        with pytest.raises(EngineError, match="came through a fork"):
            env.step(0)
        env.restore(snapshot)
        results.put(play_on(env))
        env.close()

    process = context.Process(target=in_fork)
    process.start()
    process.join()
    assert process.exitcode == 0
    assert results.get() == play_on(env)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_works_in_gymnasiums_async_vector_env(method: str) -> None:
    envs = gymnasium.make_vec(IDS["empire"], 1, "async", vector_kwargs={"context": method})
    native = gymnasium.make_vec(IDS["empire"], 1)
    envs.reset(seed=8)
    native.reset(seed=8)
    assert (envs.step([1])[0] == native.step([1])[0]).all()
    (pid,) = envs.get_attr("engine_pid")
    envs.close()
    assert not is_running(pid)


def test_an_env_outlives_the_thread_that_made_it() -> None:
    with ThreadPoolExecutor(1) as pool:
        env = pool.submit(gym_env, "empire", opponents="easy").result()
    env.reset(seed=0)
    assert len(play(env, 5)) == 5
