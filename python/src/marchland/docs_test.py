"""The README, the Python tutorial and the Python reference, as a new user follows them."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import marchland
from marchland._node import node_command
from marchland.testing import REPOSITORY, command_line, write


def blocks_in(page: str, language: str = "python") -> str:
    blocks = re.findall(rf"^```{language}\n(.*?)^```", (REPOSITORY / page).read_text(encoding="utf-8"), re.S | re.M)
    assert blocks
    return "".join(blocks)


def test_the_tutorial_prints_what_it_shows(
    monkeypatch: pytest.MonkeyPatch, tmp_path: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    monkeypatch.chdir(tmp_path)
    exec(blocks_in("docs/tutorials/python.md"), {})
    assert capsys.readouterr().out == blocks_in("docs/tutorials/python.md", "text")
    assert "<script" in (tmp_path / "game.html").read_text(encoding="utf-8")


@pytest.mark.heavy
@pytest.mark.usefixtures("here")
def test_the_reference_pages_run() -> None:
    command_line("train", "cogsguard", "--updates=1", "--workers=1", "--tune=samples=500", "--tune=validationSeeds=2")
    names: dict = {}
    for page in ("python", "python-training", "experiments"):
        exec(blocks_in(f"docs/reference/{page}.md"), names)
    assert names["model"].num_timesteps == 2048
    assert names["batch"].count == 8


@pytest.mark.heavy
@pytest.mark.usefixtures("here")
@pytest.mark.filterwarnings("error")
def test_the_page_on_other_libraries_runs_without_a_warning() -> None:
    exec(blocks_in("docs/reference/python-peers.md"), {})


@pytest.mark.heavy
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_readmes_example_runs_in_a_new_environment(source: str, tmp_path: Path) -> None:
    python = tmp_path / "venv/bin/python"
    pip = [sys.executable, "-m", "pip"]
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    if source == "wheel":
        # From a copy, since a build replaces the engine that other tests are using.
        unwanted = (".git", ".venv*", ".*_cache", "__pycache__", "node_modules", "dist", "_engine", "runs")
        checkout = shutil.copytree(REPOSITORY, tmp_path / "checkout", ignore=shutil.ignore_patterns(*unwanted))
        (checkout / "node_modules").symlink_to(REPOSITORY / "node_modules")
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, checkout / "python"], check=True)
        (package,) = tmp_path.glob("*.whl")
    else:
        package = f"git+{REPOSITORY.as_uri()}#subdirectory=python"
    subprocess.run([*pip, "--python", python, "install", "--no-compile", package], check=True)

    def run(*args: str) -> str:
        # No npm, no checkout, and nothing else on PATH.
        bare = {"PATH": os.devnull, "MARCHLAND_NODE": node_command()[0]}
        return subprocess.check_output([python, *args], cwd=tmp_path, env=bare, text=True)

    assert 0 <= float(run("-c", blocks_in("README.md"))) <= 1
    assert "<script" in (tmp_path / "game.html").read_text(encoding="utf-8")

    (tmp_path / "mine.ts").write_text("export const act = (_: unknown, masks: unknown[]) => masks.map(() => 0);")
    table = run("-m", "marchland", "eval", "empire", "--policy=./mine.ts", "--seeds=0..1")
    assert re.search(r"mine\.ts +0\.000", table)


@pytest.mark.usefixtures("here")
def test_the_reference_pages_policy_plays() -> None:
    spec = write("mine.py", blocks_in("docs/reference/python-policies.md"))
    assert len({marchland.run("empire", spec + params, max_steps=200)["hash"] for params in ("", "?most=2")}) == 2
