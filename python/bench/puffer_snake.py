"""Prints the agent-steps a second of PufferLib's many-agent Snake, at CogsGuard's map size, team size and window.

PufferLib's installer needs torch and fetches more from GitHub, so this builds the one C module from its sources.
"""

import importlib
import subprocess
import sys
import sysconfig
import tarfile
import time
from pathlib import Path

import numpy as np

VERSION = "3.0.0"
ENVS = 256
AGENTS = 10
STEPS = 2000
SIDE = 88
RADIUS = 5
FOLDER = Path(sys.prefix, "puffer")
MODULE = FOLDER / "binding.so"


def build() -> None:
    fetch = [sys.executable, "-m", "unearth", f"pufferlib=={VERSION}", "--download", FOLDER]
    FOLDER.mkdir(exist_ok=True)
    subprocess.run(fetch, check=True, stdout=subprocess.DEVNULL)
    sources = FOLDER / f"pufferlib-{VERSION}"
    with tarfile.open(f"{sources}.tar.gz") as archive:
        archive.extractall(FOLDER, filter="data")
    raylib = sources / "raylib-5.5_linux_amd64"
    headers = [f"-I{folder}" for folder in (raylib / "include", np.get_include(), sysconfig.get_path("include"))]
    inputs = [sources / "pufferlib/ocean/snake/binding.c", raylib / "lib/libraylib.a"]
    # Optimised as by its own setup.py.
    subprocess.run(["cc", "-O2", "-flto", "-shared", "-fPIC", "-w", *headers, *inputs, "-o", MODULE], check=True)


def measure() -> float:
    sys.path.append(str(FOLDER))
    binding = importlib.import_module("binding")
    observations = np.zeros((ENVS, AGENTS, 2 * RADIUS + 1, 2 * RADIUS + 1), np.int8)
    actions, rewards, *endings = (np.zeros((ENVS, AGENTS), kind) for kind in (np.int32, np.float32, np.bool_, np.bool_))
    # Its defaults, with as much food to a cell.
    rules = {"reward_food": 0.1, "reward_corpse": 0.1, "reward_death": -1.0, "leave_corpse_on_death": True}
    sizes = {"width": SIDE, "height": SIDE, "num_snakes": AGENTS, "vision": RADIUS, "num_food": SIDE * SIDE // 56}
    settings = {**rules, **sizes, "max_snake_length": 1024, "cell_size": 1}
    arrays = (observations, actions, rewards, *endings)
    envs = binding.vectorize(*(binding.env_init(*(one[env] for one in arrays), env, **settings) for env in range(ENVS)))
    binding.vec_reset(envs, 0)
    random_ids = np.random.default_rng(0).integers(4, size=(STEPS, ENVS, AGENTS), dtype=np.int32)
    start = time.perf_counter()
    for ids in random_ids:
        actions[:] = ids
        binding.vec_step(envs)
    seconds = time.perf_counter() - start
    assert observations.any()
    return random_ids.size / seconds


if not MODULE.exists():
    build()
print(measure())
