"""What the tests share."""

import json
import os
import subprocess
import sys
import textwrap
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from marchland._node import node_command

REPOSITORY = Path(__file__).parents[4]
GAMES = ["cogsguard", "empire"]
IDS = {"cogsguard": "marchland/CogsGuard-v0", "empire": "marchland/Empire-v0"}
# With these seats and seed 0, agent 0 falls if it idles, while agent 1 follows the teacher and plays on.
FALL: dict[str, Any] = {"size": "medium", "seats": ["agent", "agent", "hard"], "teacher": "hard"}


def gym_env(game: str, **config: Any) -> Any:
    return gymnasium.make(IDS[game], **config).unwrapped


def allowed_actions(masks: NDArray[Any], random: np.random.Generator) -> Any:
    """A random allowed action for each row."""
    return np.argmax(masks * (1 + random.random(masks.shape)), axis=-1)


def play(env: Any, steps: int, seed: int = 0) -> list[tuple[bytes, float]]:
    """Steps a Gymnasium env at random, at most to its end, and gives what it saw and earned."""
    random = np.random.default_rng(seed)
    seen = []
    for _ in range(steps):
        observation, reward, terminated, truncated, _ = env.step(allowed_actions(env.action_masks(), random))
        seen.append((observation.tobytes(), reward))
        if terminated or truncated:
            break
    return seen


def command_line(*args: str) -> Any:
    done = attempt(*args, "--json")
    sys.stderr.write(done.stderr)
    done.check_returncode()
    return json.loads(done.stdout)


def attempt(*args: str, **variables: str) -> "subprocess.CompletedProcess[str]":
    """Runs the command line, whatever comes of it. Python policies get this Python."""
    env = {**os.environ, "MARCHLAND_PYTHON": sys.executable, **variables}
    return subprocess.run(node_command(*args), capture_output=True, text=True, env=env, check=False)


def write(path: str, text: str, *, is_program: bool = False) -> str:
    """A program is a script for this Python."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text((f"#!{sys.executable}\n" if is_program else "") + textwrap.dedent(text))
    Path(path).chmod(0o755 if is_program else 0o644)
    return path


def in_node(body: str, given: object) -> Any:
    """Runs a function's body with the TypeScript library as `marchland` and the given value as `given`."""
    script = f"""
        import * as marchland from "./src/node/index.ts";
        import {{ json }} from "node:stream/consumers";
        const given = await json(process.stdin);
        console.log(JSON.stringify(await (async () => {{ {body} }})()));"""
    command = [node_command()[0], "--import", "tsx", "--input-type=module", "--eval", script]
    return json.loads(subprocess.check_output(command, input=json.dumps(given).encode(), cwd=REPOSITORY))


def is_running(pid: int) -> bool:
    """An orphan that has ended may stay listed as a zombie, where nothing reaps it."""
    try:
        os.kill(pid, 0)
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except ProcessLookupError:
        return False
    except FileNotFoundError:
        return not Path("/proc").exists()


def eventually(condition: Callable[[], object], seconds: float = 20) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True
