"""Prints the agent-steps a second of the original CogsGuard's PufferLib env."""

from mettagrid.envs.mettagrid_puffer_env import MettaGridPufferEnv
from mettagrid.simulator import Simulator
from original_mission import Step, agent_steps_a_second, make_config

env = MettaGridPufferEnv(Simulator(), make_config())


def begin(seed: int) -> Step:
    env.reset(seed=seed)
    return env.step


print(agent_steps_a_second(begin, episodes=3))
