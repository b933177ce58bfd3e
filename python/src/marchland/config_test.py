import json
import pickle
import subprocess
from pathlib import Path

import numpy as np
import pytest

import marchland
from marchland.testing import command_line, in_node

pytestmark = pytest.mark.slow

DRAW_CASES = """
    const { default: fc } = await import("fast-check");
    const { configCases, outcomeOf } = await import("./web/testing/config-cases.ts");
    const { linkOf, openLink } = await import("./web/testing/links.ts");
    return fc.sample(configCases, given).map((drawn) => {
        const { game, preset, settings, layers } = drawn;
        const linked = () => openLink(linkOf(game, preset, settings)).config;
        return { ...drawn, library: outcomeOf(game, () => layers), link: outcomeOf(game, linked) };
    });"""


def test_the_same_layers_give_one_config_and_one_hash_everywhere(tmp_path: Path) -> None:
    file, replay = tmp_path / "preset.yaml", tmp_path / "replay.json"
    played = 0
    for case in in_node(DRAW_CASES, {"seed": 2, "numRuns": 12}):
        game, expected, (preset, *middle, last) = case["game"], case["library"], case["layers"]
        file.write_text("".join(f"{key}: {value}\r\n" for key, value in preset.items()), encoding="utf-8-sig")
        run = ["run", game, "--seed=7", "--policy=noop", f"--config={file}", f"--replay={replay}", "--force"]
        run += [f"--set={setting}" for setting in case["settings"]]
        assert case["link"] == expected
        if expected is None or expected["config"]["agents"] == 0:
            with pytest.raises(marchland.InputError):
                marchland.make_batch(game, 1, config=[file, *middle], **last)
            with pytest.raises(subprocess.CalledProcessError, match="status 2"):
                command_line(*run)
            continue
        assert command_line(*run)["hash"] == expected["hash"]
        assert {**json.loads(replay.read_text())["config"], "map": None} == expected["config"]
        env = marchland.parallel_env(game, config=[file, *middle], **last)
        env.reset(seed=7)
        while env.agents:
            env.step(dict.fromkeys(env.agents, np.int64(0)))
        assert {"config": env.config, "hash": env.hash()} == expected
        env.close()
        played += 1
    assert played >= 8


def test_a_file_is_named_in_errors_and_is_not_needed_by_a_pickle(tmp_path: Path) -> None:
    file = tmp_path / "keys.yaml"
    file.write_text("max_steps: 0")
    with pytest.raises(marchland.InputError, match=r'keys\.yaml: The config key "maxSteps"'):
        marchland.evaluate("empire", "noop", config=file)
    file.write_text("max_steps: 9")
    env = marchland.parallel_env("empire", config=str(file))
    file.unlink()
    copy = pickle.loads(pickle.dumps(env))
    copy.reset(seed=0)
    assert copy.config["maxSteps"] == 9
    copy.close()
    env.close()
