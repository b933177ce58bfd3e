"""TensorBoard's own reader finds a run's metrics in its folder. TensorBoard is imported inside the tests."""

import json
import shutil
from pathlib import Path
from typing import Any

import pytest

from marchland.testing import REPOSITORY, command_line

pytestmark = [pytest.mark.heavy, pytest.mark.filterwarnings("ignore")]

TINY = "--set maxSteps=30 --tune validationSeeds=2 --tune validateEvery=2 --workers 1"
RUNS = {
    "neat": ("--generations", "--tune population=4 --tune elites=1 --tune heats=1", "figures/links"),
    "ppo": ("--updates", "--tune hidden=8 --tune samples=60 --self-play", "figures/valueLoss"),
}


def reader_of(folder: Path) -> Any:
    from tensorboard.backend.event_processing.plugin_event_multiplexer import EventMultiplexer

    return EventMultiplexer().AddRunsFromDirectory(str(folder))


def curve(reader: Any, run: Path, tag: str) -> list[tuple[int, float]]:
    return [(point.step, point.tensor_proto.float_val[0]) for point in reader.Tensors(run.name, tag)]


def check_scores(reader: Any, run: Path, rounds: int) -> None:
    lines = [json.loads(row) for row in (run / "metrics.jsonl").read_text().splitlines()]
    assert len(lines) == rounds
    reader.Reload()
    assert curve(reader, run, "progress/round") == [(line["totalSteps"], line["round"]) for line in lines]
    assert curve(reader, run, "score/training") == [
        (line["totalSteps"], pytest.approx(line["score"])) for line in lines
    ]
    assert curve(reader, run, "score/validation") == [
        (line["totalSteps"], pytest.approx(line["validation"]["score"])) for line in lines if "validation" in line
    ]


@pytest.mark.parametrize("algorithm", RUNS)
def test_a_resume_neither_doubles_nor_loses_a_point(algorithm: str, tmp_path: Path) -> None:
    count, flags, figure = RUNS[algorithm]
    run = tmp_path / algorithm
    command_line("train", "empire", "--algo", algorithm, count, "3", "--out", str(run), *f"{TINY} {flags}".split())
    running = reader_of(tmp_path)
    check_scores(running, run, 3)

    # What a kill in the middle of a write leaves.
    (events,) = run.glob("*tfevents*")
    events.write_bytes(events.read_bytes()[:-9])
    command_line("train", "--resume", str(run), count, "2", "--workers", "1")
    for reader in (running, reader_of(tmp_path)):
        check_scores(reader, run, 5)
        assert len(curve(reader, run, figure)) == 5


def test_a_run_of_an_earlier_release_gets_its_whole_history(tmp_path: Path) -> None:
    run = tmp_path / "old"
    shutil.copytree(REPOSITORY / "src/cli/fixtures/run-v1-neat", run)
    command_line("train", "--resume", str(run), "--generations", "1", "--workers", "1")
    reader = reader_of(tmp_path)
    check_scores(reader, run, 4)
    assert len(curve(reader, run, "exams/difficulty=hard")) == 3
