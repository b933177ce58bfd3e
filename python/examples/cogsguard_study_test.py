"""Torch is imported inside the tests, so that they can be collected where it is not installed."""

import json
import re
from pathlib import Path
from typing import Any

import pytest

pytestmark = pytest.mark.heavy

REPOSITORY = Path(__file__).parents[2]


def blocks_in_tutorial(language: str) -> list[str]:
    tutorial = (REPOSITORY / "docs/tutorials/study.md").read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", tutorial, re.S | re.M)


def labels_in(table: str) -> list[str]:
    header, *rows = (re.split(r"  +", line) for line in table.strip().splitlines())
    return [*header, *(row[0] for row in rows)]


def test_a_tiny_study_trains_on_random_clips_and_ends_in_the_tutorials_table(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    import cogsguard_ppo_skills
    import cogsguard_study

    met, collect = [], cogsguard_ppo_skills.collect

    def collect_and_look(args: Any, batch: Any, *others: Any) -> Any:
        met.extend(batch.episode_config(env)["clips"] for env in range(batch.count))
        return collect(args, batch, *others)

    monkeypatch.setattr(cogsguard_ppo_skills, "collect", collect_and_look)
    (tmp_path / "node_modules").symlink_to(REPOSITORY / "node_modules")
    monkeypatch.chdir(tmp_path)
    cogsguard_study.main(["--updates=1", "--envs=2", "--episodes=1"])

    def is_inside(clips: dict[str, int]) -> bool:
        return all(min(values) <= clips[key] <= max(values) for key, values in cogsguard_study.TRAINING_CLIPS.items())

    assert all(map(is_inside, met)) and len({str(clips) for clips in met}) > 3
    results = json.loads(Path("study/results.json").read_text(encoding="utf-8"))
    assert [is_inside(result["config"]["clips"]) for result in results.values()] == [True, False, False]

    (shown,) = blocks_in_tutorial("text")
    assert labels_in(capsys.readouterr().out.split("\n\n")[-1]) == labels_in(shown)


def test_the_tutorial_quotes_the_script() -> None:
    script = Path(__file__).with_name("cogsguard_study.py").read_text(encoding="utf-8")
    assert blocks_in_tutorial("python")
    assert [block for block in blocks_in_tutorial("python") if block not in script] == []


def test_an_interval_over_runs_is_students() -> None:
    import numpy as np
    from cogsguard_study import over_runs

    assert over_runs(np.array([0.5, 0.6, 0.7])) == "0.600 ± 0.248"
