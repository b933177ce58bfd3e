"""Measures each interface, and the original if it is given, in turns, so that a noisy machine slows all alike."""

import argparse
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import Any

import gymnasium
import numpy as np

import marchland

ENVS = 256
# A whole CogsGuard episode, so each round includes one reset of every env.
STEPS = 1000
# One env is fast enough to need a longer round.
SINGLE_STEPS = 10_000
ORIGINAL = "The original's PufferLib env"

Measure = Callable[[], float]


def random_ids(agents: int, choices: int, steps: int = STEPS) -> Any:
    return np.random.default_rng(0).integers(choices, size=(steps, agents))


def timed(step: Callable[[Any], object], actions: Sequence[Any], agents: int) -> Measure:
    def measure() -> float:
        start = time.perf_counter()
        for action in actions:
            step(action)
        return len(actions) * agents / (time.perf_counter() - start)

    measure()  # Lets Node compile.
    return measure


def batch(game: str, choices: int, count: int = ENVS, **config: Any) -> Measure:
    envs = marchland.make_batch(game, count, **config)
    agents = count * envs.agent_count
    return timed(envs.step, random_ids(agents, choices), agents)


def parallel_cogsguard() -> Measure:
    env = marchland.parallel_env("cogsguard", rules="classic")
    agents = env.possible_agents

    def step(actions: dict[str, int]) -> None:
        if not env.agents:
            env.reset(seed=0)
        env.step(actions)

    return timed(step, [dict(zip(agents, ids, strict=True)) for ids in random_ids(len(agents), 5)], len(agents))


def gymnasium_empire() -> Measure:
    env = gymnasium.make("marchland/Empire-v0")
    env.reset(seed=0)

    def step(action: int) -> None:
        if any(env.step(action)[2:4]):
            env.reset()

    return timed(step, random_ids(1, 13, SINGLE_STEPS)[:, 0], 1)


def option_cases() -> dict[str, Measure]:
    """The slow encodings get fewer envs, so that a round stays short."""
    random = np.random.default_rng(0)
    terms = {"agents.heart.gained": 0.1, "cogs.aligned.junction.lost": -1}
    cases: dict[str, dict[str, Any]] = {
        "no option": {},
        "two reward terms": {"reward_terms": terms},
        "a list of two configs": {"configs": [{"clips": "off"}, {"clips": "hard"}]},
        "a new config an episode": {"configs": lambda *_: {"clips": {"strike_every": int(random.integers(50, 5000))}}},
        "planes, 32 envs": {"encoding": "planes", "count": 32},
        "compass, 8 envs": {"encoding": "compass", "count": 8},
    }
    return {f"CogsGuard, {name}": batch("cogsguard", 5, **options) for name, options in cases.items()}


def report(cases: dict[str, Measure], count: int) -> None:
    rounds = [{name: measure() for name, measure in cases.items()} for _ in range(count)]
    print(f"Agent-steps a second: the median of {count} rounds, and their range")
    for name in cases:
        rates = [measured[name] for measured in rounds]
        line = f"{name:<40}{median(rates):>11,.0f}  ({min(rates):,.0f} to {max(rates):,.0f})"
        if ORIGINAL in cases and name.startswith("CogsGuard"):
            line += f"  {median(measured[name] / measured[ORIGINAL] for measured in rounds):.1f} times the original"
        print(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--original", metavar="PYTHON", help="a Python 3.12 that has cogames==0.5.4")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--options", action="store_true", help="measure what the options for experiments cost instead")
    options = parser.parse_args()
    if options.options:
        report(option_cases(), options.rounds)
        return
    cogsguard = {
        f"CogsGuard, make_batch of {ENVS}, dense": batch("cogsguard", 5, rules="classic"),
        f"CogsGuard, make_batch of {ENVS}, tokens": batch("cogsguard", 5, rules="classic", observation="tokens"),
        "CogsGuard, parallel_env": parallel_cogsguard(),
    }
    if options.original:
        command = [options.original, str(Path(__file__).with_name("original.py"))]
        cogsguard[ORIGINAL] = lambda: float(subprocess.check_output(command).split()[-1])
    empire = {f"Empire, make_batch of {ENVS}": batch("empire", 13), "Empire, gymnasium.make": gymnasium_empire()}
    report(cogsguard | empire, options.rounds)


if __name__ == "__main__":
    main()
