from typing import Any

import numpy as np
from numpy.typing import NDArray

from marchland._pipe import Bytes
from marchland._shape import Shape


class Outlook:
    """What one reset, step or restore gave, from src/node/bridge/outlook.ts. Nothing writes to its arrays again."""

    def __init__(self, parts: list[Bytes], shape: Shape) -> None:
        observations, masks, rewards, terminated, truncated, seeds, playing, scores, advice, *final = parts
        dtype, size, action_count = shape.observation.type, shape.observation.size, len(shape.actions)

        # One entry an env.
        self.terminated = terminated.view(np.bool_)
        self.truncated = truncated.view(np.bool_)
        self.seeds = seeds.view(np.uint32)

        # One entry an agent.
        self.observations: NDArray[Any] = observations.view(dtype).reshape(-1, size)
        self.masks = masks.view(np.int8).reshape(-1, action_count)
        self.rewards = rewards.view(np.float32)
        self.playing = playing.view(np.bool_)
        self.scores = scores.view(np.float64)
        self.advice = advice

        # One entry for each agent of the envs that ended and at once began again, or were restored to their end.
        self.final_observations: NDArray[Any] = final[0].view(dtype).reshape(-1, size)
        self.final_masks = final[1].view(np.int8).reshape(-1, action_count)
