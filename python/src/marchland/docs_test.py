"""The README and the Python page, as a new user follows them."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from marchland._node import node_command
from marchland.testing import REPOSITORY

pytestmark = pytest.mark.heavy


def python_in(page: str) -> str:
    blocks = re.findall(r"^```python\n(.*?)^```", (REPOSITORY / page).read_text(encoding="utf-8"), re.S | re.M)
    assert blocks
    return "\n".join(blocks)


def test_the_python_page_runs(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    monkeypatch.chdir(tmp_path)
    names: dict = {}
    exec(python_in("docs/python.md"), names)
    assert names["model"].num_timesteps == 2048
    assert (tmp_path / "game.html").exists()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_readmes_example_runs_in_a_new_environment(source: str, tmp_path: Path) -> None:
    python = tmp_path / "venv/bin/python"
    pip = [sys.executable, "-m", "pip"]
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, REPOSITORY / "python"], check=True)
        (package,) = tmp_path.glob("*.whl")
    else:
        package = f"git+{REPOSITORY.as_uri()}#subdirectory=python"
    subprocess.run([*pip, "--python", python, "install", "--no-compile", package], check=True)

    def run(*args: str) -> str:
        # No npm, no checkout, and nothing else on PATH.
        bare = {"PATH": os.devnull, "MARCHLAND_NODE": node_command()[0]}
        return subprocess.check_output([python, *args], cwd=tmp_path, env=bare, text=True)

    assert 0 <= float(run("-c", python_in("README.md"))) <= 1
    assert "<script" in (tmp_path / "game.html").read_text(encoding="utf-8")

    (tmp_path / "mine.ts").write_text("export const act = (_: unknown, masks: unknown[]) => masks.map(() => 0);")
    table = run("-m", "marchland", "eval", "empire", "--policy=./mine.ts", "--seeds=0..1")
    assert re.search(r"mine\.ts +0\.000", table)
