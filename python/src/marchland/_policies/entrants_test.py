"""Entrants in their sandboxes, on the engine that this package carries."""

import base64
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest

from marchland._node import node_command
from marchland.testing import REPOSITORY, command_line, write

pytestmark = [
    pytest.mark.usefixtures("here"),
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("bwrap") and not os.environ.get("CI"), reason="There is no bubblewrap."),
]

SEED = 123_456_789
LIMITS = {
    "stepSeconds": 20,
    "episodeSeconds": 60,
    "memoryMegabytes": 512,
    "processes": 64,
    "openFiles": 256,
    "scratchMegabytes": 64,
    "outputMegabytes": 4,
}


def play(specs: list[str], policy_seed: int = SEED, *, is_trusted: bool = False) -> list[Any]:
    """Plays each spec for 40 steps, as an entrant whose folder is `entrant`."""
    folder = Path("entrant").resolve()
    entrants = {
        "byId": {spec: {"folder": str(folder), "spec": spec} for spec in specs},
        "sandbox": {"limits": LIMITS, "isTrusted": is_trusted},
    }
    setup = {"kind": "episodes", "game": "empire", "configs": [{"maxSteps": 40}], "teams": [], "keeps": {}}
    files = {
        "folder": str(Path.cwd()),
        "sources": [],
        "folders": [str(folder)],
        "contents": {str(path): base64.b64encode(path.read_bytes()).decode() for path in folder.glob("*.*")},
        "executables": [str(folder / "bot.sh")],
    }
    lineups = [{"specs": [f"entrant:{spec}"], "seats": [0]} for spec in specs]
    jobs = [{"scenario": 0, "seed": SEED, "policySeed": policy_seed, "lineup": lineup} for lineup in lineups]
    env = {**os.environ, "MARCHLAND_PYTHON": sys.executable}
    pipe = subprocess.PIPE
    with subprocess.Popen(node_command("cluster-engine"), stdin=pipe, stdout=pipe, text=True, env=env) as engine:
        assert engine.stdin is not None
        assert engine.stdout is not None
        for line in [{"setup": {**setup, "entrants": entrants}, "games": [], "files": files}, jobs]:
            print(json.dumps(line), file=engine.stdin, flush=True)
        reply = json.loads(next(line for line in engine.stdout if line.strip()))
    assert "result" in reply, reply
    return list(reply["result"])


def test_entrants_play_as_in_a_plain_run() -> None:
    for name in ("policy.py", "policy.ts"):
        write(f"entrant/{name}", (REPOSITORY / "starters/empire" / name).read_text())
    write("entrant/helper.py", "def allowed(mask):\n    return mask.nonzero()[0]")
    write(
        "entrant/mine.py",
        """
        import random
        from helper import allowed

        class Chooser:
            control = "skills"
            params = {"depth": 1}

            def __init__(self, setup):
                self.draw = lambda: setup.random.below(9) + random.randrange(9) + setup.params["depth"]

            def act(self, observations, masks):
                return [allowed(mask)[self.draw() % mask.sum()] for mask in masks]
        """,
    )
    write(
        "entrant/bot.sh",
        """\
        #!/usr/bin/env python3
        import json, numpy, sys
        for line in sys.stdin:
            if json.loads(line)["type"] == "step":
                print([1], flush=True)
        """,
    )
    specs = ["./policy.py", "./policy.ts", "./mine.py:Chooser?depth=2"]
    *played, script = play([*specs, "./bot.sh"])
    assert (script.get("fault"), script["result"]["steps"]) == (None, 40)
    for spec, each in zip(specs, played, strict=True):
        plain = command_line("run", "empire", f"--policy=entrant/{spec}", f"--seed={SEED}", "--set", "maxSteps=40")
        assert (each.get("fault"), each["result"]["hash"]) == (None, plain["hash"])


@pytest.mark.parametrize("is_trusted", [False, True])
def test_a_fault_holds_no_seed_and_no_path(*, is_trusted: bool) -> None:
    write(
        "entrant/tells.py",
        "def act(observations, masks, setup):\n    raise ValueError(setup.seed, setup.config['map'])",
    )
    write("entrant/wrong.py", "def act(:")
    write("entrant/needs.py", "import absent")
    write("entrant/peeks.py", "reads_state = True\nact = lambda observations, masks: [0]")
    faults = [
        each["fault"]
        for each in play(["./tells.py", "./wrong.py", "./needs.py", "./peeks.py"], 7, is_trusted=is_trusted)
    ]
    assert faults[0]["reason"].startswith("ValueError: (7, None) (tells.py, line 2)")
    assert 'File "./tells.py", line 2' in faults[0]["traceback"]
    assert "(wrong.py, line 1)" in faults[1]["reason"]
    assert "No module named 'absent' (needs.py, line 1). Install it for python3," in faults[2]["reason"]
    assert "allowState" in faults[3]["reason"]
    for secret in (str(SEED), str(Path.cwd()), sys.prefix, str(REPOSITORY)):
        assert secret not in json.dumps(faults)
