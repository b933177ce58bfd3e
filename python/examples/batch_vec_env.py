"""A Marchland batch as a Stable-Baselines3 `VecEnv`: one process and one round trip a step, however many envs."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

import marchland


class BatchVecEnv(VecEnv):
    """For a batch with one agent an env and float32 observations. An episode's last info holds its `score`."""

    render_mode = None

    def __init__(self, batch: marchland.Batch, first_seed: int) -> None:
        self.batch = batch
        self.first_seed = first_seed
        observation_space = spaces.Box(-np.inf, np.inf, (batch.shape.observation.size,), np.float32)
        super().__init__(batch.count, observation_space, spaces.Discrete(batch.action_count))

    def reset(self) -> NDArray[np.float32]:
        self.batch.reset(self.first_seed)
        return self.batch.observations

    def step_async(self, actions: NDArray[np.int64]) -> None:
        self.batch.step(actions)

    def step_wait(self) -> VecEnvStepReturn:
        batch = self.batch
        ended = batch.terminated | batch.truncated
        infos: list[dict[str, Any]] = [{} for _ in ended]
        for env in np.flatnonzero(ended):
            infos[env] = {
                "score": batch.final_scores[env],
                "terminal_observation": batch.final_observations[env],
                "TimeLimit.truncated": not batch.terminated[env],
            }
        return batch.observations, batch.rewards, ended, infos

    def action_masks(self) -> NDArray[np.bool_]:
        return self.batch.masks.astype(bool)

    def close(self) -> None:
        self.batch.close()

    # Stable-Baselines3 reaches for single envs through the rest. Here one object answers for all.

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        results = getattr(self, method_name)(*args, **kwargs)
        return [results[env] for env in self._get_indices(indices)]

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
