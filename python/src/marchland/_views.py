"""What the interfaces have in common, beyond their own standards."""

import functools
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from marchland._config import Configs
from marchland._engine_batch import EngineBatch
from marchland._errors import InputError
from marchland._replay import Replay
from marchland._shape import Shape

if TYPE_CHECKING:
    # A policy file needs NumPy alone, so Gymnasium is imported only for a space.
    from gymnasium.spaces import Box

Picture = NDArray[np.uint8]

RENDER_MODES = ["ansi", "rgb_array"]
RENDER_FPS = 30


def check_render_mode(mode: str | None) -> str | None:
    if mode is None or mode in RENDER_MODES:
        return mode
    raise InputError(f'render_mode must be "ansi", "rgb_array" or None, not {mode!r}. To watch, use replay().')


def draw(envs: EngineBatch, env: int, mode: str | None) -> str | Picture | None:
    if check_render_mode(mode) is None:
        return None
    if mode == "ansi":
        return str(envs.ask("text", env=env))
    size, (pixels,) = envs.call_for(env, "picture")
    return pixels.reshape(size["height"], size["width"], 3)


def _state_box(envs: EngineBatch, *leading: int) -> "Box":
    from marchland._spaces import state_box

    return state_box(envs, *leading)


@dataclass(frozen=True)
class Stage:
    """One step of a game's curriculum."""

    name: str
    config: dict[str, Any]
    """The keys that it lays over the env's own."""
    step_limit: int | None
    pass_mark: float
    """The training score at which `marchland train` goes on to the next."""


class EnvsView:
    _envs: EngineBatch

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Pickles of format version 1 have the former name.
        self.__dict__.update({"_envs" if key == "_room" else key: value for key, value in state.items()})

    @property
    def config(self) -> dict[str, Any]:
        """The rules that the env was made with, with every default filled in."""
        return self._envs.config

    @property
    def shape(self) -> Shape:
        """The action names and the parts of an observation."""
        return self._envs.shape

    @property
    def engine_pid(self) -> int:
        """The id of the Node process, or of the first worker's."""
        return self.engine_pids[0]

    @property
    def engine_pids(self) -> list[int]:
        return [child.pid for child in self._envs.workers.children]

    @property
    def state_names(self) -> tuple[str, ...]:
        """The name of each entry of one env's `state()`."""
        return self._envs.state_names

    @property
    def stages(self) -> list[Stage]:
        """The game's curriculum toward the env's config, easiest first."""
        return [Stage(s["name"], s["config"], s.get("stepLimit"), s["passMark"]) for s in self._envs.stages()]

    @property
    def stage(self) -> str | None:
        """The stage that episodes start in from now on, if any."""
        return self._envs.stage

    def set_stage(self, stage: str | None) -> None:
        """Episodes that start from now on play this stage, or with None the config as it is."""
        self._envs.set_stage(stage)

    def set_configs(self, configs: Configs | None) -> None:
        """Replaces the option `configs` for episodes that start from now on."""
        self._envs.set_configs(configs)

    def episode_config(self, env: int = 0) -> dict[str, Any]:
        """The rules of one env's present episode."""
        return dict(self._envs.ask("scenario", env)["config"])

    def snapshot(self) -> bytes:
        """The whole state, which `restore` takes in any process with the same game, config and players."""
        return self._envs.snapshot()

    def hash(self, env: int | None = None) -> str:
        """16 hexadecimal digits that stand for the state of one env, or of all. Node gives the same."""
        return self._envs.hash_of_all() if env is None else str(self._envs.ask("hash", env))

    def replay(self, env: int = 0, *, previous: bool = False) -> Replay:
        """The present episode so far, or the one before it."""
        replay = Replay(self._envs.ask("replay", env=env, previous=previous))
        replay._game = self._envs.source
        return replay

    def map_text(self, env: int = 0) -> str:
        """The starting map, for the config key `map`."""
        return str(self._envs.ask("mapText", env=env))

    def teacher_orders(self, env: int = 0) -> list[int | dict[str, Any]]:
        """What the teacher would do with each of Python's agents, with the targets of aimed actions."""
        if not self._envs.is_taught:
            raise InputError('There is no teacher. Give one when you make the env, such as teacher="marshal".')
        return list(self._envs.ask("advice", env=env))


class OneEnvView(EnvsView):
    @property
    def config(self) -> dict[str, Any]:
        """The rules of the present episode, with every default filled in."""
        envs = self._envs
        return self.episode_config() if envs.has_scenarios and envs.last is not None else envs.config

    @functools.cached_property
    def state_space(self) -> "Box":
        return _state_box(self._envs)

    def state(self) -> NDArray[np.float32]:
        """Facts of the true state, for a central critic."""
        return self._envs.states().reshape(-1)

    @property
    def episode_seed(self) -> int:
        return int(self._envs.result.seeds[0])

    def stats(self) -> dict[str, Any]:
        """Every counter of the present episode."""
        return dict(self._envs.ask("stats", env=0))

    def score(self, agent: int | None = None) -> float:
        """From 0 to 1, for the agent of this number. The default is Python's first."""
        return float(self._envs.ask("score", env=0, agent=self._envs.controlled[0] if agent is None else agent))


class ManyEnvsView(EnvsView):
    @functools.cached_property
    def state_space(self) -> "Box":
        return _state_box(self._envs, self._envs.count)

    @functools.cached_property
    def single_state_space(self) -> "Box":
        return _state_box(self._envs)

    def state(self) -> NDArray[np.float32]:
        """A row for each env: facts of the true state, for a central critic."""
        return self._envs.states()

    @property
    def final_states(self) -> NDArray[np.float32]:
        """The last states of the episodes that the last step ended, and zeros in the rows of other envs."""
        return self._envs.final_states()

    @property
    def final_stats(self) -> list[dict[str, Any] | None]:
        """One entry an env: the stats of the episode that the last step ended, or None."""
        return self._envs.final_stats()

    def stats(self, env: int | None = None) -> Any:
        """Every counter of one env's present episode, or a list of those of all."""
        if env is None:
            return [stats for part, _ in self._envs.ask_all("stats") for stats in part]
        return self._envs.ask("stats", env)
