from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from marchland._engine_batch import Autoreset
from marchland._errors import InputError
from marchland._gym_env import GymEnv, Info, Observation, envs_for_one_agent
from marchland._seeds import SEED_COUNT, check_seed, choose_seed, following
from marchland._spaces import action_choice, observation_box
from marchland._step_result import StepResult
from marchland._views import ManyEnvsView, check_render_mode, draw

Flags = NDArray[np.bool_]

_AUTORESETS: dict[AutoresetMode, Autoreset] = {
    AutoresetMode.NEXT_STEP: "nextStep",
    AutoresetMode.SAME_STEP: "sameStep",
    AutoresetMode.DISABLED: "never",
}


def _entry(key: str, values: NDArray[Any], present: Flags) -> Info:
    """An entry of a vector env's info: the values, and beside them which envs have one."""
    return {key: values, f"_{key}": present.copy()}


class GymVectorEnv(ManyEnvsView, VectorEnv[Observation, Any, NDArray[Any]]):
    """What `gymnasium.make_vec` gives: like a `SyncVectorEnv`, with one process and one round trip a step."""

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **config: Any,
    ) -> None:
        mode = AutoresetMode(autoreset_mode)
        self.metadata = {**GymEnv.metadata, "autoreset_mode": mode}
        self.render_mode = check_render_mode(render_mode)
        self._restart = _AUTORESETS[mode]
        self._envs = envs_for_one_agent(game, num_envs, {"step_limit": max_episode_steps, **config})
        self.num_envs = self._envs.count
        self.single_observation_space = observation_box(self._envs)
        self.single_action_space = action_choice(self._envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._all = np.ones(self.num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Env `n` gets `seed + n`, or its entry of a list. The option `reset_mask` picks the envs to reset."""
        chosen = np.asarray((options or {}).get("reset_mask", self._all), np.bool_)
        given = self._seed_of_each(seed)
        if chosen.shape != (self.num_envs,) or len(given) != self.num_envs:
            raise InputError(f"A list of seeds or a reset_mask must have one entry for each of {self.num_envs} envs.")
        last = self._envs.seeds
        seeds = [
            choose_seed(given[env], None if last is None else last[env:][:1], self.np_random) if chosen[env] else None
            for env in range(self.num_envs)
        ]
        result = self._envs.reset(seeds)
        return result.observations, self._info(result.masks * chosen[:, None], result.advice, chosen)

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        last = self._envs.seeds
        result = self._envs.step(actions, self._restart, b"" if last is None else following(last).tobytes())
        info = self._info(result.masks, result.advice, self._all)
        ended = result.terminated | result.truncated
        if ended.any():
            info |= self._endings(result, ended)
        return result.observations, result.rewards.astype(np.float64), result.terminated, result.truncated, info

    def restore(self, snapshot: bytes) -> tuple[Observation, Info]:
        result = self._envs.restore(snapshot)
        return result.observations, self._info(result.masks, result.advice, self._all)

    def action_masks(self) -> Flags:
        return self._envs.result.masks.astype(np.bool_)

    def render(self) -> tuple[Any, ...]:
        return tuple(draw(self._envs, env, self.render_mode) for env in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        self._envs.close()

    def _seed_of_each(self, seed: Any) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if np.ndim(seed) == 1:
            return list(seed)
        first = check_seed(seed)
        super().reset(seed=first)
        return [(first + env) % SEED_COUNT for env in range(self.num_envs)]

    def _info(self, masks: NDArray[np.int8], advice: NDArray[np.int32], present: Flags) -> Info:
        info = _entry("action_mask", masks, present)
        if self._envs.has_skills:
            info |= _entry("ticks_passed", self._envs.result.ticks_passed.astype(np.int64) * present, present)
        if self._envs.is_taught:
            info |= _entry("teacher_action", advice.astype(np.int64) * present, present)
        return info

    def _endings(self, result: StepResult, ended: Flags) -> Info:
        scores = _entry("score", result.scores, ended)
        if self._restart != "sameStep":
            return scores
        observations = np.full(self.num_envs, None, object)
        for env, observation in zip(np.flatnonzero(ended), result.final_observations, strict=True):
            observations[env] = observation
        masks = np.zeros_like(result.masks)
        masks[ended] = result.final_masks
        final_info = self._info(masks, np.zeros_like(result.advice), ended) | scores
        return {**_entry("final_obs", observations, ended), "final_info": final_info, "_final_info": ended}
