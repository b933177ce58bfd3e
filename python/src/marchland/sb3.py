"""A batch as a `VecEnv` of Stable-Baselines3, in which each agent that Python plays is one env."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marchland._batch import make_batch
from marchland._config import reset_fields
from marchland._errors import InputError
from marchland._seeds import SEED_COUNT, check_seed
from marchland._spaces import action_choice, observation_box
from marchland._sub_env import CHANGING_ALL, SubEnv
from marchland._views import Picture, check_render_mode

try:
    from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, tile_images
except ModuleNotFoundError as error:
    if error.name != "stable_baselines3":
        raise
    raise ModuleNotFoundError(
        'marchland.sb3 needs Stable-Baselines3. Install Marchland with its extra: pip install "./python[sb3]"',
        name=error.name,
    ) from None

__all__ = ["BatchVecEnv"]

Info = dict[str, Any]


class BatchVecEnv(VecEnv):  # type: ignore[misc, unused-ignore]
    """`count` games with the options of `make_batch`. Its envs go game by game, then agent by agent.

    The agents of a game are done together. One that falls before the end earns nothing and may only idle until then.
    """

    def __init__(
        self, game: str, count: int, *, seed: int | None = None, render_mode: str | None = None, **config: Any
    ) -> None:
        if config.get("copy", True) is not True:
            raise InputError("Stable-Baselines3 keeps each observation through the next step. Leave copy out.")
        check_render_mode(render_mode)
        self._next_seed = None if seed is None else check_seed(seed)
        self._was_reset = False
        self.batch = make_batch(game, count, **config)
        self._envs = envs = self.batch._envs
        spaces: Info = {"observation_space": observation_box(envs), "action_space": action_choice(envs)}
        rows = range(self.batch.count * self.batch.agent_count)
        self.envs = [SubEnv(envs, row, render_mode=render_mode, **spaces) for row in rows]
        super().__init__(len(rows), **spaces)
        self.metadata["render_fps"] = SubEnv.metadata["render_fps"]

    def seed(self, seed: int | None = None) -> Sequence[int]:
        """At the next reset, game `n` plays `seed + n`. It returns the seed of each env's game."""
        # As in Stable-Baselines3, so that its set_random_seed decides a seed that is left to chance.
        self._next_seed = first = int(np.random.randint(SEED_COUNT)) if seed is None else check_seed(seed)
        return [(first + row // self.batch.agent_count) % SEED_COUNT for row in range(self.num_envs)]

    def set_options(self, options: list[Info] | Info | None = None) -> None:
        """The `config` and `stage` of the next reset alone: one dict for all, or a list with one for each env."""
        each = [options or {}] * self.num_envs if options is None or isinstance(options, Mapping) else options
        if not isinstance(each, list | tuple) or len(each) != self.num_envs:
            raise InputError(f"The options must be a dict, or a list with one for each of {self.num_envs} envs.")
        if any(own != each[row - row % self.batch.agent_count] for row, own in enumerate(each)):
            raise InputError(f"Every {self.batch.agent_count} envs share a game. Give them the same options.")
        super().set_options(list(each))

    def reset(self) -> NDArray[Any]:
        batch = self.batch
        if self._next_seed is None and not self._was_reset:
            self.seed()
        first, *_ = options = self._options[:: batch.agent_count]
        batch.reset(self._next_seed, first)
        for game, own in enumerate(options):
            if own != first:
                seeds = [seed if other == game else None for other, seed in enumerate(batch.seeds.tolist())]
                self._envs.reset(seeds, **reset_fields(own))
        self._next_seed, self._was_reset = None, True
        self._reset_options()
        self._playing = self._envs.result.playing
        self.reset_infos = self._infos()
        return batch.observations

    def step_async(self, actions: NDArray[Any]) -> None:
        if not self._was_reset:
            raise InputError("No episode has begun. Call reset first.")
        self.batch.send(actions)

    def step_wait(self) -> tuple[NDArray[Any], NDArray[np.float32], NDArray[np.bool_], list[Info]]:
        self.batch.recv()
        result, infos = self._envs.result, self._infos()
        dones = np.repeat(result.terminated | result.truncated, self.batch.agent_count)
        if dones.any():
            self._note_endings(np.flatnonzero(dones).tolist(), infos)
        self._playing = result.playing
        return result.observations, result.rewards, dones, infos

    def action_masks(self) -> NDArray[np.bool_]:
        return self.batch.masks.astype(np.bool_)

    def get_images(self) -> Sequence[Picture]:
        return [picture for picture in self._pictures() for _ in range(self.batch.agent_count)]

    def render(self, mode: str | None = None) -> Any:
        """Shows each game once, however many agents it has."""
        if mode not in (None, self.render_mode) or self.render_mode is None:
            return super().render(mode)
        if self.render_mode == "ansi":
            return "\n".join(str(self.batch.render(game)) for game in range(self.batch.count))
        return tile_images(self._pictures())

    def close(self) -> None:
        self.batch.close()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self.envs[row], attr_name) for row in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        for row in self._get_indices(indices):
            self.envs[row].assign(attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        if method_name == "action_masks" and indices is None:
            return list(self.action_masks())  # MaskablePPO asks at every step.
        rows = list(self._get_indices(indices))
        if method_name in CHANGING_ALL and len(set(rows)) < self.num_envs:
            raise InputError(f"{method_name} holds for all envs. Leave indices out.")
        return [method(*args, **kwargs) for method in self.get_attr(method_name, rows)]

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def _infos(self) -> list[Info]:
        result = self._envs.result
        infos: list[Info] = [{} for _ in range(self.num_envs)]
        if self._envs.is_taught:
            for info, action in zip(infos, result.advice.tolist(), strict=True):
                info["teacher_action"] = action
        if self._envs.has_skills:
            for info, ticks in zip(infos, result.ticks_passed.repeat(self.batch.agent_count).tolist(), strict=True):
                info["ticks_passed"] = ticks
        return infos

    def _note_endings(self, rows: list[int], infos: list[Info]) -> None:
        result, stats, agents = self._envs.result, self.batch.final_stats, self.batch.agent_count
        for row, seen in zip(rows, result.final_observations, strict=True):
            info, game = infos[row], row // agents
            self.reset_infos[row] = {key: 0 if key == "ticks_passed" else value for key, value in info.items()}
            if "teacher_action" in info:
                info["teacher_action"] = 0
            # An agent that had fallen has no future to bootstrap from.
            info["TimeLimit.truncated"] = bool(result.truncated[game] and self._playing[row])
            info |= {"terminal_observation": seen, "score": float(result.scores[row]), "stats": stats[game]}

    def _pictures(self) -> list[Picture]:
        """One for each game, padded to one size, since their maps may differ."""
        pictures = [np.asarray(self.batch.render(game, "rgb_array")) for game in range(self.batch.count)]
        largest = np.max([picture.shape for picture in pictures], axis=0)
        return [np.pad(picture, [(0, more) for more in largest - picture.shape]) for picture in pictures]
