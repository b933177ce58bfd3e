"""Prints the agent-steps a second of the original's C++ engine at its best: one env, and only its steps timed."""

import time
import warnings

import numpy as np
from cogames.cogs_vs_clips.missions import make_cogsguard_mission
from mettagrid.simulator import Simulation

AGENTS = 10
STEPS = 1000
EPISODES = 5
SIDE = 88
WINDOW = 11

warnings.filterwarnings("ignore", "Pydantic serializer warnings")
mission = make_cogsguard_mission(AGENTS, STEPS)
mission.teams["cogs"].num_agents = AGENTS
config = mission.make_env()
config.game.map_builder.border_width = 0
random_ids = np.random.default_rng(0).integers(5, size=(STEPS - 1, AGENTS), dtype=np.int32)
seconds = 0.0
for seed in range(EPISODES):
    simulation = Simulation(config, seed=seed)
    engine = simulation._c_sim
    assert (engine.map_width, engine.obs_width, simulation.num_agents) == (SIDE, WINDOW, AGENTS)
    actions = engine.actions()
    start = time.perf_counter()
    for ids in random_ids:
        actions[:] = ids
        engine.step()
    seconds += time.perf_counter() - start
print(EPISODES * random_ids.size / seconds)
