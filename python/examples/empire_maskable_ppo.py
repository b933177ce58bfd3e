"""Trains sb3-contrib's MaskablePPO on Empire, and exports it as an ONNX file that `marchland eval` plays."""

import argparse
import json
import logging
import shlex
import time
from collections import deque
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import torch
from arguments import new_path, whole
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.vec_env import VecNormalize

from marchland.sb3 import BatchVecEnv

ENVS = 64
ROLLOUT_STEPS = 256
# The win comes hundreds of steps after the choices that earn it, so rewards must reach far back.
DISCOUNT = 0.998
# Far from the small seeds that `marchland eval` plays.
FIRST_TRAINING_SEED = 2**31
# Tells Marchland what the file is for, and to sample its actions as training did. Always taking the best one is a
# policy that was never trained, and often a weaker one.
LABEL = {
    "format": "marchland-policy",
    "version": 1,
    "game": "empire",
    "encoding": "raw",
    "inputs": 123,
    "actions": 13,
    "cues": 0,
    "temperature": 1,
}


class Progress(BaseCallback):
    """Prints the mean score of the latest training games."""

    def __init__(self) -> None:
        super().__init__()
        self.scores: deque[float] = deque(maxlen=100)
        self.start = time.monotonic()

    def _on_step(self) -> bool:
        self.scores.extend(info["score"] for info in self.locals["infos"] if "score" in info)
        return True

    def _on_rollout_end(self) -> None:
        if self.scores and self.num_timesteps % (4 * ENVS * ROLLOUT_STEPS) == 0:
            seconds = time.monotonic() - self.start
            print(f"{self.num_timesteps:>9,} steps  {seconds:4.0f} s  score {np.mean(self.scores):.2f}", flush=True)


class Player(torch.nn.Module):
    """From the game's own observations to logits. Whoever plays it applies the mask."""

    def __init__(self, model: MaskablePPO, scaler: VecNormalize) -> None:
        super().__init__()
        self.mean = torch.tensor(scaler.obs_rms.mean, dtype=torch.float32)
        self.spread = torch.tensor(np.sqrt(scaler.obs_rms.var + scaler.epsilon), dtype=torch.float32)
        self.limit = scaler.clip_obs
        self.actor = torch.nn.Sequential(model.policy.mlp_extractor.policy_net, model.policy.action_net)

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        return self.actor(((observations - self.mean) / self.spread).clamp(-self.limit, self.limit))


def train(steps: int, seed: int, **config: Any) -> Player:
    with closing(BatchVecEnv("empire", ENVS, **config)) as games:
        envs = VecNormalize(games, gamma=DISCOUNT, clip_obs=5.0)
        model = MaskablePPO(
            "MlpPolicy",
            envs,
            learning_rate=lambda left: 0.002 * left,
            n_steps=ROLLOUT_STEPS,
            batch_size=1024,
            n_epochs=3,
            gamma=DISCOUNT,
            gae_lambda=0.98,
            ent_coef=0.003,
            seed=seed,
            device="cpu",
        )
        # After the model is made, since that gives the envs its own seed.
        envs.seed(FIRST_TRAINING_SEED + seed * 2**20)
        model.learn(steps, Progress())
    return Player(model, envs).eval()


def export(player: Player, path: Path) -> None:
    # The exporter warns of every optional package that it misses.
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    program = torch.onnx.export(
        player,
        (torch.zeros(2, len(player.mean)),),
        input_names=["observations"],
        output_names=["logits"],
        dynamic_shapes=[{0: torch.export.Dim("agents")}],
        dynamo=True,
        verbose=False,
    )
    program.model.metadata_props[LABEL["format"]] = json.dumps(LABEL)
    partial = path.with_name(f"{path.name}.part")
    partial.write_bytes(program.model_proto.SerializeToString())
    partial.replace(path)


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--out", type=new_path, default="empire.onnx", help="the file to write")
    parser.add_argument("--steps", type=whole(1, 10**9), default=2_000_000, help="how long to train")
    parser.add_argument(
        "--seed", type=whole(0, 1000), default=0, help="decides the first weights and the training maps"
    )
    parser.add_argument("--difficulty", choices=["easy", "medium", "hard", "expert"], default="medium", help="the CPU")
    options = parser.parse_args(words)
    # More threads only slow a network this small.
    torch.set_num_threads(1)
    export(train(options.steps, options.seed, difficulty=options.difficulty), options.out)
    play = ["eval", "empire", f"--policy={options.out}", "--seeds=0..199", f"--set=difficulty={options.difficulty}"]
    print(f"Saved. To score it: python -m marchland {shlex.join(play)}")


if __name__ == "__main__":
    main()
