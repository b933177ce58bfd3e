"""A league gives the same results on Ray as on one machine."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest

from marchland.cluster.conftest import LocalCluster, wait_for
from marchland.testing import write

pytestmark = [pytest.mark.heavy, pytest.mark.xdist_group("ray")]

MARCHLAND = [sys.executable, "-m", "marchland"]


def ended_league(*words: str) -> dict[str, Any]:
    line = [*MARCHLAND, "league", "empire", *words, "--end-season", "--json"]
    return json.loads(subprocess.run(line, stdout=subprocess.PIPE, check=True).stdout)


def test_a_league_that_is_killed_on_ray_ends_as_an_unbroken_one_here(
    cluster: LocalCluster, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    write("here/league.json", json.dumps({"config": {"maxSteps": 100}, "games": 4}))
    write("here/private/season-1/secret.txt", "the same in both folders")
    write("here/entrants/typo.py", "def make_policy(:")
    for name in ["ann.py", "bob.ts"]:
        subprocess.run([*MARCHLAND, "new", "empire", f"here/entrants/{name}"], stdout=subprocess.DEVNULL, check=True)
    shutil.copytree("here", "there")

    records = Path("there/private/season-1/records.jsonl")
    with subprocess.Popen([*MARCHLAND, "league", "empire", "there", "--cluster", cluster.address]) as killed:
        try:
            wait_for(lambda: killed.poll() is not None or (records.exists() and '"result"' in records.read_text()))
        finally:
            killed.kill()
    there = ended_league("there", "--cluster", cluster.address)
    here = ended_league("here")

    assert 0 < there["played"] < here["played"]
    assert {entrant["name"] for entrant in here["standings"] if entrant["status"] == "ok"} == {"ann", "bob"}
    for key in ["standings", "anchors", "episodes"]:
        assert there[key] == here[key]
