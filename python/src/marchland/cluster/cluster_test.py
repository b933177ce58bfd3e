"""On a real cluster of two nodes."""

import json
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import pytest

from marchland import InputError
from marchland._node import node_command
from marchland.cluster import evaluate, train
from marchland.cluster.conftest import LocalCluster, free_port, wait_for

pytestmark = [pytest.mark.heavy, pytest.mark.xdist_group("ray")]

# Notes who plays each episode. Once an engine has played one, it waits while the file `hold` exists.
WITNESS = """
import { appendFileSync, existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { choose } from "./parts/choose.mjs";
const folder = %s;
let episodes = 0;
export default ({ random }) => {
  const mayWait = episodes++ > 0;
  appendFileSync(`${folder}/seen`, `${process.env.TEST_NODE} ${process.pid} ${process.ppid} ${process.cwd()}\\n`);
  return { async act(_, masks) {
    while (mayWait && existsSync(`${folder}/hold`)) await setTimeout(20);
    return masks.map((mask) => choose(mask, random));
  } };
};
"""
EVAL = ["eval", "empire", "--policy=witness.mjs", "--policy=easy", "--seeds=0..29", "--timeout=300", "--json"]


class Sighting(NamedTuple):
    node: str
    engine: int
    worker: int
    folder: Path


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("parts").mkdir()
    Path("parts/choose.mjs").write_text("export const choose = (mask, random) => random.below(mask.length);")
    Path("witness.mjs").write_text(WITNESS % json.dumps(str(tmp_path)))
    Path("seen").touch()


def locally(*words: str) -> dict[str, Any]:
    return json.loads(subprocess.run(node_command(*words), stdout=subprocess.PIPE, check=True).stdout)


def sightings() -> list[Sighting]:
    rows = [line.split(" ", 3) for line in Path("seen").read_text().splitlines()]
    return [Sighting(node, int(engine), int(worker), Path(folder)) for node, engine, worker, folder in rows]


def held() -> dict[str, Sighting]:
    """The engine of each node that waits in the middle of an episode."""
    seen = sightings()
    return {sighting.node: sighting for sighting in seen if seen.count(sighting) > 1}


def is_running(pid: int) -> bool:
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True, check=False).stdout
    return state.strip()[:1] not in ("", "Z")


def wait_until_tidy() -> None:
    seen = set(sightings())
    wait_for(lambda: not any(is_running(sighting.engine) or sighting.folder.exists() for sighting in seen))


@contextmanager
def held_command(*words: str) -> Iterator[subprocess.Popen[bytes]]:
    Path("hold").touch()
    with subprocess.Popen([sys.executable, *words], stdout=subprocess.PIPE, start_new_session=True) as command:
        try:
            wait_for(lambda: len(held()) == 2 or command.poll() is not None)
            assert held().keys() == {"head", "second"}
            yield command
        finally:
            command.kill()


def test_both_nodes_play_and_killed_workers_lose_no_episode(cluster: LocalCluster) -> None:
    with held_command("-m", "marchland", *EVAL, "--cluster", cluster.address) as command:
        os.kill(held()["second"].worker, signal.SIGKILL)
        os.kill(held()["head"].engine, signal.SIGKILL)
        Path("hold").unlink()
        printed, _ = command.communicate()
    seen = sightings()
    assert command.returncode == 0
    assert len(seen) >= 30 + 2, "The two episodes that were cut off are played again."
    assert len({sighting.engine for sighting in seen}) <= 6, "Engines stay warm."
    assert Path.cwd() not in {sighting.folder for sighting in seen}
    wait_until_tidy()
    assert json.loads(printed) == locally(*EVAL)


def test_a_round_robin_on_a_map_from_python(cluster: LocalCluster) -> None:
    locally("run", "empire", "--policy=easy", "--save-map=map.txt", "--json")
    options = {"map": Path("map.txt"), "round_robin": True, "config": {"max_steps": 60}}
    result = evaluate("empire", ["easy", Path("witness.mjs")], address=cluster.address, seeds=range(6), **options)
    wait_until_tidy()
    words = ["--policy=easy", "--policy=witness.mjs", "--seeds=0..5", "--map=map.txt", "--set=maxSteps=60"]
    assert result == locally("eval", "empire", *words, "--round-robin", "--json")


def test_a_caller_whose_temporary_folder_is_too_long_for_a_socket(
    cluster: LocalCluster, monkeypatch: pytest.MonkeyPatch, tmp_path: Path
) -> None:
    sockets = [path for path in Path(os.environ["RAY_TMPDIR"]).glob("ray/session_2*/sockets/*") if path.is_socket()]
    assert 0 < max(len(bytes(path)) for path in sockets) <= 103
    folder = tmp_path / ("long" * 26)
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.delenv("RAY_TMPDIR")
    assert len(evaluate("empire", "easy", address=cluster.address, seeds=range(2))["episodes"]) == 2


def test_neat_gives_the_same_checkpoint(cluster: LocalCluster, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("RAY_ADDRESS", cluster.address)
    tune = {"population": 24, "validation_seeds": 4}
    assert train("empire", address="auto", generations=3, tune=tune, out="spread")["rounds"] == 3
    words = ["--algo=neat", "--generations=3", "--tune=population=24", "--tune=validationSeeds=4", "--workers=1"]
    locally("train", "empire", *words, "--out=local", "--json")
    assert Path("spread/checkpoint.json").read_bytes() == Path("local/checkpoint.json").read_bytes()


def test_ppo_against_rivals_survives_killed_workers_and_gives_the_same_checkpoint(cluster: LocalCluster) -> None:
    tune = ["samples=1500", "shards=4", "hidden=8", "validationSeeds=4", "opponentShare=0.8"]
    words = ["train", "empire", "--self-play", "--opponent=witness.mjs", "--set=maxSteps=90", "--timeout=300", "--json"]
    words += [f"--tune={setting}" for setting in tune]
    spread = ["--updates=2", "--out=spread", "--cluster", cluster.address]
    with held_command("-m", "marchland", *words, *spread) as command:
        os.kill(held()["second"].worker, signal.SIGKILL)
        os.kill(held()["head"].engine, signal.SIGKILL)
        Path("hold").unlink()
        command.communicate()
    assert command.returncode == 0
    assert train("empire", address=cluster.address, resume="spread", updates=1)["rounds"] == 3
    locally(*words, "--updates=3", "--out=local", "--workers=1")
    assert Path("spread/checkpoint.json").read_bytes() == Path("local/checkpoint.json").read_bytes()


def test_ctrl_c_keeps_the_finished_episodes_and_frees_the_cluster(cluster: LocalCluster) -> None:
    with held_command("-m", "marchland", *EVAL, "--cluster", cluster.address) as command:
        os.killpg(command.pid, signal.SIGINT)
        result = json.loads(command.communicate()[0])
    assert (command.returncode, result["interrupted"]) == (130, True)
    assert 0 < len(result["episodes"]) < 60
    wait_until_tidy()


def test_nothing_outlives_a_killed_caller(cluster: LocalCluster) -> None:
    call = f"evaluate('empire', 'witness.mjs', address='{cluster.address}', timeout=300)"
    with held_command("-c", f"from marchland.cluster import evaluate; {call}") as command:
        command.kill()
    wait_until_tidy()


@pytest.mark.parametrize("fault", ["needs Node", "is build", "cannot import marchland"])
def test_an_unfit_node_is_named(cluster: LocalCluster, fault: str) -> None:
    script = cluster.package / "_engine" / "dist" / "node" / "worker.js"
    part = {"needs Node": cluster.node, "is build": script, "cannot import marchland": cluster.package / "cluster"}
    aside = part[fault].rename(cluster.node.with_name("aside"))
    try:
        with pytest.raises(InputError, match=f"The machine {socket.gethostname()} .* is not fit.*{fault}"):
            evaluate("empire", "witness.mjs", address=cluster.address)
    finally:
        aside.rename(part[fault])
    assert sightings() == []


@pytest.mark.parametrize(("address", "message"), [("127.0.0.1:{}", "Nothing answers at"), ("{}", "is not an address")])
def test_a_wrong_address_is_refused(address: str, message: str) -> None:
    with pytest.raises(InputError, match=message):
        train("empire", address=address.format(free_port()), out="run")
    assert not Path("run").exists()
