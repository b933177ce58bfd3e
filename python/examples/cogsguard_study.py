"""A small study: does a team that trained against randomised Clips hold up against Clips that it never met?

    python cogsguard_study.py --out study

It trains with cogsguard_ppo_skills.py, which must lie beside it, and ends in a table.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from arguments import new_path, whole
from cogsguard_ppo_skills import Args, export, train

import marchland

TRAINING_SEEDS = (0, 1, 2)
# Student's t for a 95% interval around the mean of three.
STUDENTS_T = 4.303
BASELINES = ("marshal", "random?control=skills")
# The keys of the config group `clips`. Each training episode draws one value for each.
TRAINING_CLIPS = {"seeds": [1, 2], "strikeEvery": [60, 80, 100, 120, 140], "spreadEvery": [60, 80, 100, 120, 140]}
TESTS = {
    "inside": {"seeds": 1, "strikeEvery": 100, "spreadEvery": 100},
    "faster": {"seeds": 1, "strikeEvery": 25, "spreadEvery": 40},
    "more seeds": {"seeds": 5, "strikeEvery": 100, "spreadEvery": 100},
}


def random_clips(env: int, seed: int) -> dict[str, Any]:
    """The draw follows from the episode's seed, so that a run repeats."""
    random = np.random.default_rng(seed)
    return {"clips": {key: int(random.choice(values)) for key, values in TRAINING_CLIPS.items()}}


def over_runs(means: np.ndarray) -> str:
    """A run is one observation: its episodes share a network, so they say nothing of how the next run will turn out."""
    margin = STUDENTS_T * means.std(ddof=1) / np.sqrt(len(means))
    return f"{means.mean():.3f} ± {margin:.3f}"


def table(results: dict[str, dict[str, Any]]) -> str:
    runs = len(TRAINING_SEEDS)
    names = [f"training seed {seed}" for seed in TRAINING_SEEDS]
    columns = [["Clips", *names, *BASELINES, "mean of the runs", f"that minus {BASELINES[0]}"]]
    for test, result in results.items():
        scores = [policy["score"] for policy in result["policies"]]
        means = np.array([score["mean"] for score in scores])
        cells = ["{mean:.3f} ({low:.2f} to {high:.2f})".format(**score) for score in scores]
        columns.append([test, *cells, over_runs(means[:runs]), over_runs(means[:runs] - means[runs])])
    return "\n".join("".join(f"{cell:<23}" for cell in row).rstrip() for row in zip(*columns, strict=True))


def main(words: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--out", type=new_path, default="study", help="a new folder for all results (%(default)s)")
    parser.add_argument("--updates", type=whole(1, 10**6), default=40, help="of each training run (%(default)s)")
    parser.add_argument("--envs", type=whole(1, 4096), default=Args.envs, help="games played at once (%(default)s)")
    parser.add_argument("--episodes", type=whole(1, 10**6), default=30, help="for each cell of the table (%(default)s)")
    parser.add_argument("--workers", type=whole(1, 256), default=1, help="engine processes (%(default)s)")
    options = parser.parse_args(words)

    models = []
    for seed in TRAINING_SEEDS:
        print(f"Training seed {seed}")
        out: Path = options.out / f"seed-{seed}"
        args = Args(out=out, seed=seed, updates=options.updates, envs=options.envs, workers=options.workers)
        actor, is_finished = train(args, random_clips)
        export(actor, out / "policy.onnx")
        if not is_finished:
            raise SystemExit("A run that was cut short cannot be compared with the others.")
        models.append(str(out / "policy.onnx"))

    # Every policy plays the same seeds, which are far below those of training.
    seeds, policies = range(options.episodes), [*models, *BASELINES]
    results = {
        test: marchland.evaluate("cogsguard", policies, seeds=seeds, workers=options.workers, clips=clips)
        for test, clips in TESTS.items()
    }
    (options.out / "results.json").write_text(json.dumps(results), encoding="utf-8")
    if any(policy["failed"] for result in results.values() for policy in result["policies"]):
        raise SystemExit("A policy failed, and its scores of 0 would spoil the table. See results.json.")
    print(f"\n{table(results)}")


if __name__ == "__main__":
    main()
