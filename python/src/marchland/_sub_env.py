"""One env of a batch, for the `call`, `get_attr` and `env_method` of vector envs."""

from typing import Any, NoReturn

import gymnasium
import numpy as np
from numpy.typing import NDArray

from marchland._config import Configs
from marchland._engine_batch import EngineBatch
from marchland._errors import InputError
from marchland._replay import Replay
from marchland._views import RENDER_FPS, RENDER_MODES, ManyEnvsView, check_render_mode, draw

_ALIKE_IN_ALL = ("shape", "stage", "stages", "state_names", "engine_pid")
_OPTIONS = (
    *("config", "configs", "episode_seed", "step_limit", "max_episode_steps", "encoding", "control", "discount"),
    *("reward_terms", "teammates", "opponents", "teacher", "controlled"),
)
CHANGING_ALL = ("set_stage", "set_configs")


class _Whole(ManyEnvsView):
    """A view of its own, since a link back to the vector env would keep that from being collected."""

    def __init__(self, envs: EngineBatch) -> None:
        self._envs = envs


class SubEnv(gymnasium.Env[NDArray[Any], Any]):
    """Answers as a `GymEnv` would for one row of a batch. Only the whole batch can be stepped."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(self, envs: EngineBatch, row: int, **attributes: Any) -> None:
        self._envs, self._all, self._row = envs, _Whole(envs), row
        self._env, self._slot = divmod(row, len(envs.controlled))
        vars(self).update(attributes)

    def __getattr__(self, name: str) -> Any:
        if name in _ALIKE_IN_ALL:
            return getattr(self._all, name)
        raise AttributeError(f"One env of a batch has no {name!r}.")

    def assign(self, name: str, value: Any) -> None:
        """Sets an attribute, but none that the engine would never hear of."""
        is_key = name.replace("_", "").lower() in map(str.lower, self._envs.config)
        if is_key or name in (*_ALIKE_IN_ALL, *_OPTIONS):
            raise InputError(f"Setting {name} would change no game. Use set_configs, set_stage or a reset's options.")
        setattr(self, name, check_render_mode(value) if name == "render_mode" else value)

    def note_seed(self, seed: int) -> None:
        super().reset(seed=seed)

    def reset(self, *_: Any, **__: Any) -> NoReturn:
        raise InputError("The envs of a batch are reset together. Call the vector env's reset.")

    def step(self, action: Any) -> NoReturn:
        raise InputError("The envs of a batch step together. Call the vector env's step.")

    def close(self) -> NoReturn:
        raise InputError("The envs of a batch are closed together. Call the vector env's close.")

    def render(self) -> Any:
        return draw(self._envs, self._env, self.render_mode)

    def action_masks(self) -> NDArray[np.bool_]:
        return np.array(self._envs.result.masks[self._row], np.bool_)

    @property
    def config(self) -> dict[str, Any]:
        envs = self._envs
        return self.episode_config() if envs.has_scenarios and envs.last is not None else dict(envs.config)

    @property
    def episode_seed(self) -> int:
        return int(self._envs.result.seeds[self._env])

    @property
    def state_space(self) -> Any:
        return self._all.single_state_space

    def state(self) -> Any:
        return self._all.state()[self._env]

    def episode_config(self) -> dict[str, Any]:
        return self._all.episode_config(self._env)

    def hash(self) -> str:
        return self._all.hash(self._env)

    def stats(self) -> Any:
        return self._all.stats(self._env)

    def score(self, agent: int | None = None) -> float:
        own = self._envs.controlled[self._slot]
        return float(self._envs.ask("score", self._env, agent=own if agent is None else agent))

    def map_text(self) -> str:
        return self._all.map_text(self._env)

    def replay(self, *, previous: bool = False) -> Replay:
        return self._all.replay(self._env, previous=previous)

    def teacher_orders(self) -> list[Any]:
        return [self._all.teacher_orders(self._env)[self._slot]]

    def set_stage(self, stage: str | None) -> None:
        self._all.set_stage(stage)

    def set_configs(self, configs: Configs | None) -> None:
        self._all.set_configs(configs)
