from typing import Any

import numpy as np
from gymnasium import spaces

from marchland._room import Room

_LARGEST_WORD = 2.0**31


def observation_box(room: Room) -> spaces.Box:
    spec = room.shape.observation
    if spec.type == "uint8":
        return spaces.Box(0, 255, (spec.size,), np.uint8)
    # Only the vector is scaled throughout: the board also lists ids and counts.
    high = 1.0 if room.config["observation"] == "vector" else _LARGEST_WORD
    return spaces.Box(-1.0, high, (spec.size,), np.float32)


def action_choice(room: Room) -> "spaces.Discrete[Any]":
    return spaces.Discrete(len(room.shape.actions))


def masked_observation(room: Room) -> spaces.Space[Any]:
    mask = spaces.Box(0, 1, (len(room.shape.actions),), np.int8)
    return spaces.Dict({"observation": observation_box(room), "action_mask": mask})
