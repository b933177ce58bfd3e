"""Prints the agent-steps a second of the original CogsGuard's PufferLib env. It needs `cogames==0.5.4`."""

import time
import warnings

import numpy as np
from cogames.cogs_vs_clips.missions import make_cogsguard_mission
from mettagrid.envs.mettagrid_puffer_env import MettaGridPufferEnv
from mettagrid.simulator import Simulator

AGENTS = 10
STEPS = 1000
EPISODES = 3

warnings.filterwarnings("ignore", "Pydantic serializer warnings")
mission = make_cogsguard_mission(AGENTS, STEPS)
mission.teams["cogs"].num_agents = AGENTS
env = MettaGridPufferEnv(Simulator(), mission.make_env())
# Its resets and the step that ends an episode are not timed, which favours it.
actions = np.random.default_rng(0).integers(5, size=(STEPS - 1, AGENTS), dtype=np.int32)
seconds = 0.0
for seed in range(EPISODES):
    env.reset(seed=seed)
    start = time.perf_counter()
    for step in actions:
        env.step(step)
    seconds += time.perf_counter() - start
print(EPISODES * actions.size / seconds)
