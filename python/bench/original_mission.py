"""The original's CogsGuard mission, and how each of its interfaces is timed. It needs `cogames==0.5.4`."""

import time
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from cogames.cogs_vs_clips.missions import make_cogsguard_mission

AGENTS = 10
STEPS = 1000

Step = Callable[[Any], object]

warnings.filterwarnings("ignore", "Pydantic serializer warnings")


def make_config() -> Any:
    mission = make_cogsguard_mission(AGENTS, STEPS)
    mission.teams["cogs"].num_agents = AGENTS
    return mission.make_env()


def agent_steps_a_second(begin: Callable[[int], Step], episodes: int) -> float:
    """`begin` starts the episode of a seed. Neither that nor the step that ends one is timed, which favours it."""
    random_ids = np.random.default_rng(0).integers(5, size=(STEPS - 1, AGENTS), dtype=np.int32)
    seconds = 0.0
    for seed in range(episodes):
        step = begin(seed)
        start = time.perf_counter()
        for ids in random_ids:
            step(ids)
        seconds += time.perf_counter() - start
    return episodes * random_ids.size / seconds
