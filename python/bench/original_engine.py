"""Prints the agent-steps a second of the original's C++ engine at its best: one env, and only its steps timed."""

from typing import Any

from mettagrid.simulator import Simulation
from original_mission import AGENTS, Step, agent_steps_a_second, make_config

SIDE = 88
WINDOW = 11

config = make_config()
config.game.map_builder.border_width = 0


def begin(seed: int) -> Step:
    simulation = Simulation(config, seed=seed)
    engine = simulation._c_sim
    assert (engine.map_width, engine.obs_width, simulation.num_agents) == (SIDE, WINDOW, AGENTS)
    actions = engine.actions()

    def step(ids: Any) -> None:
        actions[:] = ids
        engine.step()

    return step


print(agent_steps_a_second(begin, episodes=5))
