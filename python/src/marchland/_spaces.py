from typing import Any

import numpy as np
from gymnasium import spaces

from marchland._engine_batch import EngineBatch

_LARGEST_FLOAT = float(np.finfo(np.float32).max)


def observation_box(envs: EngineBatch) -> spaces.Box:
    spec = envs.shape.observation
    if spec.type == "uint8":
        return spaces.Box(0, 255, spec.shape, np.uint8)
    low, high = spec.range or (-_LARGEST_FLOAT, _LARGEST_FLOAT)
    return spaces.Box(low, high, spec.shape, np.float32)


def state_box(envs: EngineBatch, *leading: int) -> spaces.Box:
    return spaces.Box(-_LARGEST_FLOAT, _LARGEST_FLOAT, (*leading, len(envs.state_names)), np.float32)


def action_choice(envs: EngineBatch) -> "spaces.Discrete[Any]":
    return spaces.Discrete(len(envs.shape.actions))


def masked_observation(envs: EngineBatch) -> spaces.Space[Any]:
    mask = spaces.Box(0, 1, (len(envs.shape.actions),), np.int8)
    return spaces.Dict({"observation": observation_box(envs), "action_mask": mask})
