"""Trains RLlib's multi-agent PPO on a drill of CogsGuard, saves the network, and scores it."""

from local_ray import local_ray

# isort: split

import argparse
import copy
import time
from typing import Any

import numpy as np
import torch
from arguments import new_path, whole
from cogsguard_module import CogModule
from numpy.typing import NDArray
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core.columns import Columns
from ray.rllib.core.rl_module import RLModule, RLModuleSpec
from ray.rllib.env.wrappers.pettingzoo_env import ParallelPettingZooEnv
from ray.tune import register_env

import marchland

AGENTS = 4
# The whole game pays a beginner nothing. Here each agent starts with gear and hearts, and earns 1 for a junction.
DRILL = {
    "agents": AGENTS,
    "max_steps": 60,
    "clips": "off",
    "generator": {"width": 40, "height": 40},
    "start": {"inventories": [{"aligner": 1, "heart": 3, "influence": 20, "hp": 100, "energy": 20}] * AGENTS},
    "rewards": ["no_objective", "milestones"],
    "milestones": {"held": 0},
}
SHARED = "cog"


def configure(seed: int, runners: int) -> PPOConfig:
    register_env("cogsguard", lambda config: ParallelPettingZooEnv(marchland.parallel_env("cogsguard", **config)))
    return (
        PPOConfig()
        .environment("cogsguard", env_config=DRILL)
        .multi_agent(policies={SHARED}, policy_mapping_fn=lambda *_, **__: SHARED)
        .rl_module(rl_module_spec=RLModuleSpec(CogModule))
        .env_runners(num_env_runners=runners, num_envs_per_env_runner=4)
        .training(
            train_batch_size_per_learner=960,
            minibatch_size=480,
            num_epochs=4,
            lr=0.002,
            gamma=0.9,
            lambda_=0.8,
            clip_param=0.2,
            entropy_coeff=0.01,
            use_kl_loss=False,
            grad_clip=0.5,
        )
        # Far from the small seeds that are scored.
        .debugging(seed=2**30 + seed * 2**20)
    )


def train(iterations: int, seed: int, runners: int) -> tuple[RLModule, RLModule]:
    """The shared network, as it began and as it ended."""
    algorithm = configure(seed, runners).build_algo()
    start = time.monotonic()
    try:
        untrained = copy.deepcopy(algorithm.get_module(SHARED))
        for iteration in range(1, iterations + 1):
            reward = algorithm.train()["env_runners"]["episode_return_mean"]
            print(
                f"iteration {iteration:>3}  {time.monotonic() - start:4.0f} s  team's return {reward:.2f}", flush=True
            )
        return untrained, algorithm.get_module(SHARED)
    finally:
        algorithm.stop()


def as_policy(name: str, module: RLModule) -> type:
    class Sampler:
        """Samples its actions, as in training, with chance that comes from the episode's seed."""

        def __init__(self, setup: marchland.PolicySetup) -> None:
            self.random = torch.Generator().manual_seed(setup.seed)

        def __call__(self, observations: NDArray[Any], masks: NDArray[np.int8]) -> NDArray[np.int64]:
            seen = {"observation": torch.tensor(observations), "action_mask": torch.tensor(masks)}
            logits = module.forward_inference({Columns.OBS: seen})[Columns.ACTION_DIST_INPUTS]
            return torch.multinomial(logits.softmax(-1), 1, generator=self.random).numpy()

    Sampler.__name__ = name
    return Sampler


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--out", type=new_path, default="cogsguard-rllib", help="the folder to write")
    parser.add_argument("--iterations", type=whole(1, 10**6), default=60, help="how long to train")
    parser.add_argument(
        "--seed", type=whole(0, 1000), default=0, help="decides the first weights and the training maps"
    )
    parser.add_argument(
        "--runners", type=whole(0, 256), default=0, help="Ray actors that play; with 0, this process does"
    )
    options = parser.parse_args()
    torch.set_num_threads(1)
    with local_ray(cores=options.runners + 1):
        untrained, trained = train(options.iterations, options.seed, options.runners)
        trained.save_to_path(options.out.absolute())
    policies = [as_policy("trained", trained), as_policy("untrained", untrained), "marshal"]
    result = marchland.evaluate("cogsguard", policies, seeds=range(100), **DRILL)
    for policy in result["policies"]:
        print("{spec}: score {mean:.3f} ({low:.3f} to {high:.3f})".format(spec=policy["spec"], **policy["score"]))


if __name__ == "__main__":
    main()
