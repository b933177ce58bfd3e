from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from marchland._errors import InputError
from marchland._outlook import Outlook
from marchland._room import Room
from marchland._seeds import check_seed, choose_seed
from marchland._spaces import action_choice, observation_box
from marchland._views import RENDER_FPS, RENDER_MODES, OneEnvView, check_render_mode, draw

Observation = NDArray[Any]
Info = dict[str, Any]


def room_for_one_agent(game: str, count: int, config: dict[str, Any]) -> Room:
    room = Room(game, count, **config)
    if len(room.controlled) != 1:
        room.close()
        raise InputError(
            f"A Gymnasium env has one agent, but Python would play {len(room.controlled)}. "
            "Give teammates or opponents for the others, or use marchland.parallel_env."
        )
    return room


class GymEnv(OneEnvView, gymnasium.Env[Observation, Any]):
    """One agent of a game. `gymnasium.make` gives it as "marchland/Empire-v0" and "marchland/CogsGuard-v0"."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(self, game: str, render_mode: str | None = None, **config: Any) -> None:
        self.render_mode = check_render_mode(render_mode)
        self._room = room_for_one_agent(game, 1, config)
        self.observation_space = observation_box(self._room)
        self.action_space = action_choice(self._room)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        super().reset(seed=None if seed is None else check_seed(seed))
        return self._view(self._room.reset([choose_seed(seed, self._room.seeds, self.np_random)]))

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        outlook = self._room.step(action)
        observation, info = self._view(outlook)
        return observation, float(outlook.rewards[0]), bool(outlook.terminated[0]), bool(outlook.truncated[0]), info

    def restore(self, snapshot: bytes) -> tuple[Observation, Info]:
        return self._view(self._room.restore(snapshot))

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are allowed now, as MaskablePPO asks for it."""
        return np.array(self._room.outlook.masks[0], np.bool_)

    def render(self) -> Any:
        return draw(self._room, 0, self.render_mode)

    def close(self) -> None:
        self._room.close()

    def _view(self, outlook: Outlook) -> tuple[Observation, Info]:
        info: Info = {"action_mask": outlook.masks[0]}
        if self._room.is_taught:
            info["teacher_action"] = int(outlook.advice[0])
        if outlook.terminated[0] or outlook.truncated[0]:
            info["score"] = float(outlook.scores[0])
        return outlook.observations[0], info
