"""Torch is imported inside the tests, so that they can be collected where it is not installed."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import marchland

pytestmark = pytest.mark.heavy

NODE_MODULES = Path(__file__).parents[2] / "node_modules"


def test_a_brief_run_learns_and_its_onnx_file_plays_the_same(tmp_path: Path) -> None:
    import torch
    from empire_maskable_ppo import export, train

    def best_allowed(observations: Any, masks: Any) -> Any:
        return np.where(masks, player(torch.tensor(observations)).detach(), -np.inf).argmax(1)

    torch.set_num_threads(1)
    # In a short game the win follows soon on the choices, so it is learned in seconds.
    player = train(steps=130_000, seed=0, max_steps=150)
    export(player, tmp_path / "empire.onnx")

    # As for a user: the package lies in one place, and `npm install onnxruntime-web` was run in another.
    shutil.copytree(Path(marchland.__file__).parent, tmp_path / "site" / "marchland")
    (tmp_path / "work").mkdir()
    (tmp_path / "work" / "node_modules").symlink_to(NODE_MODULES)
    policies = ["--policy=../empire.onnx?temperature=0", "--policy=../empire.onnx", "--policy=random"]
    words = ["eval", "empire", *policies, "--seeds=0..49", "--set=maxSteps=150", "--json"]
    printed = subprocess.check_output(
        [sys.executable, "-m", "marchland", *words],
        cwd=tmp_path / "work",
        env={**os.environ, "PYTHONPATH": str(tmp_path / "site")},
    )
    result = json.loads(printed)
    _, sampled, random = (policy["score"]["mean"] for policy in result["policies"])
    assert sampled > random + 0.25

    (in_torch,) = marchland.evaluate("empire", best_allowed, seeds=[0], max_steps=150)["episodes"]
    assert in_torch["hash"] == result["episodes"][0]["hash"]


def test_the_command_writes_a_model_and_never_replaces_one(tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> None:
    import onnx
    from empire_maskable_ppo import main

    words = ["--steps=1", f"--out={tmp_path / 'empire.onnx'}"]
    main(words)
    onnx.checker.check_model(tmp_path / "empire.onnx")
    with pytest.raises(SystemExit):
        main(words)
    assert "empire.onnx exists" in capsys.readouterr().err
