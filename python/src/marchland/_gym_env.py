from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from marchland._config import reset_fields
from marchland._engine_batch import EngineBatch
from marchland._errors import InputError
from marchland._options import options_of_one_env
from marchland._seeds import check_seed, choose_seed
from marchland._spaces import action_choice, observation_box
from marchland._step_result import StepResult
from marchland._time_limit import time_limit_around
from marchland._views import RENDER_FPS, RENDER_MODES, OneEnvView, check_render_mode, draw

Observation = NDArray[Any]
Info = dict[str, Any]


class _Whole(int):
    """Gymnasium's vector envs gather a plain int into an array of ints, where another env's None or 0.5 cannot go."""


def stats_for_info(stats: Any) -> Any:
    if isinstance(stats, dict):
        return {name: stats_for_info(value) for name, value in stats.items()}
    return _Whole(stats) if type(stats) is int else stats


def envs_for_one_agent(game: str, count: int, config: dict[str, Any], **fields: Any) -> EngineBatch:
    envs = EngineBatch(game, count, fields, **config)
    if len(envs.controlled) != 1:
        envs.close()
        raise InputError(
            f"A Gymnasium env has one agent, but Python would play {len(envs.controlled)}. "
            "Give teammates or opponents for the others, or use marchland.parallel_env."
        )
    return envs


class GymEnv(OneEnvView, gymnasium.Env[Observation, Any]):
    """One agent of a game. `gymnasium.make` gives it as "marchland/Empire-v0" and "marchland/CogsGuard-v0"."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012
    # The steps after which a wrapper will cut the episode off, if one will.
    _steps_left: int | None = None

    def __init__(self, game: str, render_mode: str | None = None, **config: Any) -> None:
        self.render_mode = check_render_mode(render_mode)
        self._envs = envs_for_one_agent(game, 1, options_of_one_env(game, config))
        self.observation_space = observation_box(self._envs)
        self.action_space = action_choice(self._envs)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        super().reset(seed=None if seed is None else check_seed(seed))
        chosen = choose_seed(seed, self._envs.last_seeds(), self.np_random)
        result = self._envs.reset([chosen], **reset_fields(options))
        self._steps_left = time_limit_around(self)
        return self._view(result)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        result = self._envs.step(action)
        observation, info = self._view(result)
        if self._steps_left is not None:
            self._steps_left -= 1
            if self._steps_left <= 0:
                info |= {"score": self.score(), "stats": stats_for_info(self.stats())}
                if self._steps_left == 0 and self._envs.is_taught:
                    info["teacher_action"] = 0  # As at every other ending.
        return observation, float(result.rewards[0]), bool(result.terminated[0]), bool(result.truncated[0]), info

    def restore(self, snapshot: bytes) -> tuple[Observation, Info]:
        return self._view(self._envs.restore(snapshot))

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are allowed now, as MaskablePPO asks for it."""
        return np.array(self._envs.result.masks[0], np.bool_)

    def render(self) -> Any:
        return draw(self._envs, 0, self.render_mode)

    def close(self) -> None:
        self._envs.close()

    def _view(self, result: StepResult) -> tuple[Observation, Info]:
        info: Info = {"action_mask": result.masks[0]}
        if self._envs.has_skills:
            info["ticks_passed"] = int(result.ticks_passed[0])
        if self._envs.is_taught:
            info["teacher_action"] = int(result.advice[0])
        if result.terminated[0] or result.truncated[0]:
            info |= {"score": float(result.scores[0]), "stats": stats_for_info(self.stats())}
        return result.observations[0], info
