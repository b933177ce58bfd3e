from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from marchland._errors import InputError
from marchland._gym_env import GymEnv, Info, Observation, room_for_one_agent
from marchland._outlook import Outlook
from marchland._room import Restart
from marchland._seeds import SEED_COUNT, check_seed, choose_seed, following
from marchland._spaces import action_choice, observation_box
from marchland._views import ManyEnvsView, check_render_mode, draw

Flags = NDArray[np.bool_]

_RESTARTS: dict[AutoresetMode, Restart] = {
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
        self._restart = _RESTARTS[mode]
        self._room = room_for_one_agent(game, num_envs, {"step_limit": max_episode_steps, **config})
        self.num_envs = self._room.count
        self.single_observation_space = observation_box(self._room)
        self.single_action_space = action_choice(self._room)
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
        last = self._room.seeds
        seeds = [
            choose_seed(given[env], None if last is None else last[env:][:1], self.np_random) if chosen[env] else None
            for env in range(self.num_envs)
        ]
        outlook = self._room.reset(seeds)
        return outlook.observations, self._info(outlook.masks * chosen[:, None], outlook.advice, chosen)

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        last = self._room.seeds
        outlook = self._room.step(actions, self._restart, b"" if last is None else following(last).tobytes())
        info = self._info(outlook.masks, outlook.advice, self._all)
        ended = outlook.terminated | outlook.truncated
        if ended.any():
            info |= self._endings(outlook, ended)
        return outlook.observations, outlook.rewards.astype(np.float64), outlook.terminated, outlook.truncated, info

    def restore(self, snapshot: bytes) -> tuple[Observation, Info]:
        outlook = self._room.restore(snapshot)
        return outlook.observations, self._info(outlook.masks, outlook.advice, self._all)

    def action_masks(self) -> Flags:
        return self._room.outlook.masks.astype(np.bool_)

    def render(self) -> tuple[Any, ...]:
        return tuple(draw(self._room, env, self.render_mode) for env in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        self._room.close()

    def _seed_of_each(self, seed: Any) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if np.ndim(seed) == 1:
            return list(seed)
        first = check_seed(seed)
        super().reset(seed=first)
        return [(first + env) % SEED_COUNT for env in range(self.num_envs)]

    def _info(self, masks: NDArray[np.int8], advice: NDArray[np.uint8], present: Flags) -> Info:
        info = _entry("action_mask", masks, present)
        if self._room.is_taught:
            info |= _entry("teacher_action", advice.astype(np.int64) * present, present)
        return info

    def _endings(self, outlook: Outlook, ended: Flags) -> Info:
        scores = _entry("score", outlook.scores, ended)
        if self._restart != "sameStep":
            return scores
        observations = np.full(self.num_envs, None, object)
        for env, observation in zip(np.flatnonzero(ended), outlook.final_observations, strict=True):
            observations[env] = observation
        masks = np.zeros_like(outlook.masks)
        masks[ended] = outlook.final_masks
        final_info = self._info(masks, np.zeros_like(outlook.advice), ended) | scores
        return {**_entry("final_obs", observations, ended), "final_info": final_info, "_final_info": ended}
