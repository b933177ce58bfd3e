"""One policy, the Empire starter, gives one hash in every language and by every way to play it."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

import marchland
import marchland.cluster
from marchland.cluster.conftest import LocalCluster
from marchland.testing import write

pytestmark = [pytest.mark.heavy, pytest.mark.xdist_group("ray")]

COMPILERS = {"go": "go", "rust": "rustc"}
SEEDS = range(4)


@pytest.fixture(scope="module", autouse=True)
def folder(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("starters"))
        patch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
        yield


def command(*words: str) -> dict[str, Any]:
    line = [sys.executable, "-m", "marchland", *words, "--json"]
    return json.loads(subprocess.run(line, stdout=subprocess.PIPE, check=True).stdout)


def hashes(evaluation: dict[str, Any]) -> list[str]:
    return [episode["hash"] for episode in evaluation["episodes"]]


@pytest.fixture(scope="module")
def starters(folder: None) -> dict[str, str]:
    """The spec in each language that can be built here. It comes before the cluster, which moves HOME."""
    specs = {}
    for language in ["typescript", "python", *COMPILERS]:
        if language in COMPILERS and not shutil.which(COMPILERS[language]) and not os.environ.get("CI"):
            continue
        written = command("new", "empire", f"in-{language}", "--language", language)
        if build := written["commands"]["build"]:
            subprocess.run(build, shell=True, check=True)
        specs[language] = written["policy"]
    return specs


@pytest.fixture(scope="module")
def expected(starters: dict[str, str]) -> list[str]:
    evaluation = marchland.evaluate("empire", starters["typescript"], seeds=SEEDS)
    assert sum(episode["score"] for episode in evaluation["episodes"]) >= 3
    assert len(set(hashes(evaluation))) == len(SEEDS)
    return hashes(evaluation)


@pytest.mark.parametrize("language", ["typescript", "python", *COMPILERS])
def test_one_hash(starters: dict[str, str], expected: list[str], cluster: LocalCluster, language: str) -> None:
    if language not in starters:
        pytest.skip(f"Put {COMPILERS[language]} on PATH.")
    spec = starters[language]
    assert command("run", "empire", "--policy", spec, "--seed=2")["hash"] == expected[2]
    assert hashes(command("eval", "empire", "--policy", spec, "--seeds=0..3")) == expected
    assert marchland.run("empire", spec, seed=2)["hash"] == expected[2]
    assert hashes(marchland.evaluate("empire", spec, seeds=SEEDS)) == expected
    assert hashes(marchland.cluster.evaluate("empire", spec, address=cluster.address, seeds=SEEDS)) == expected


def test_a_callable_and_a_files_neighbours_travel_and_fail_as_they_do_here(cluster: LocalCluster) -> None:
    write("bots/weights/action.txt", "1")
    write("bots/nets/small.py", "def choose(seed, action):\n    return action // (seed != 2)")
    file = write(
        "bots/mine.py",
        """
        from pathlib import Path
        from nets.small import choose
        action = int((Path(__file__).parent / "weights" / "action.txt").read_text())
        def play(observations, masks, setup, extra=None):
            return choose(setup.seed, int(Path(extra).read_text()) if extra else action)
        """,
    )
    action = 3
    policies = [f"{file}:play?extra={write('extra.txt', '2')}", f"{Path(file).absolute()}:play", lambda *_: action]
    there = marchland.cluster.evaluate("empire", policies, address=cluster.address, seeds=range(12))
    with pytest.warns(UserWarning, match="(?s)2 of 36 episodes failed.*small.py"):
        assert there == marchland.evaluate("empire", policies, seeds=range(12))


def test_the_usual_starter_for_cogsguard_is_python_and_scores() -> None:
    written = command("new", "cogsguard")
    assert written["commands"]["eval"] == "python -m marchland eval cogsguard --policy policy.py"
    episodes = command("eval", "cogsguard", "--policy=policy.py", "--seeds=0..1")["episodes"]
    assert sum(episode["score"] for episode in episodes) / len(episodes) > 0.15
