import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = [pytest.mark.heavy, pytest.mark.xdist_group("ray")]

SCRIPT = Path(__file__).with_name("cogsguard_rllib.py")


def test_a_brief_run_learns_and_saves_its_module(tmp_path: Path) -> None:
    # RLlib keeps its logs in the home folder.
    env = {**os.environ, "HOME": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, SCRIPT, "--iterations=4"], cwd=tmp_path, env=env, text=True)
    bounds = {name: (float(low), float(high)) for name, low, high in re.findall(r"(\w+): .*\((.*) to (.*)\)", printed)}
    assert bounds["trained"][0] > bounds["untrained"][1]
    assert any((tmp_path / "cogsguard-rllib").glob("module_state.*"))
