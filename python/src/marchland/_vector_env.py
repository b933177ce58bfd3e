import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from marchland._config import reset_fields
from marchland._engine_batch import Autoreset, whole_number
from marchland._errors import InputError
from marchland._gym_env import GymEnv, Info, Observation, envs_for_one_agent, stats_for_info
from marchland._options import options_of_batch
from marchland._seeds import SEED_COUNT, check_seed, choose_seed, following
from marchland._spaces import action_choice, observation_box
from marchland._step_result import StepResult
from marchland._sub_env import SubEnv
from marchland._views import ManyEnvsView, check_render_mode
from marchland._waiting import waiting_at_most

Flags = NDArray[np.bool_]
Step = tuple[Observation, NDArray[np.float64], Flags, Flags, Info]

_AUTORESETS: dict[AutoresetMode, Autoreset] = {
    AutoresetMode.NEXT_STEP: "nextStep",
    AutoresetMode.SAME_STEP: "sameStep",
    AutoresetMode.DISABLED: "never",
}


def _entry(key: str, values: NDArray[Any], present: Flags) -> Info:
    """An entry of a vector env's info: the values, and beside them which envs have one."""
    return {key: values, f"_{key}": present.copy()}


class GymVectorEnv(ManyEnvsView, VectorEnv[Observation, Any, NDArray[Any]]):
    """What `gymnasium.make_vec` gives: like a `SyncVectorEnv`, with one round trip a step to each worker."""

    # The name and the arguments of what `reset_async` or `call_async` was given.
    _put_off: tuple[str, tuple[Any, ...], dict[str, Any]] | None = None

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
        limit = None if max_episode_steps is None else whole_number("max_episode_steps", max_episode_steps, 1, 2**31)
        fields = {"timeLimit": limit} if limit else {}
        self._envs = envs_for_one_agent(game, num_envs, options_of_batch(game, config), **fields)
        self.num_envs = self._envs.count
        self.single_observation_space = observation_box(self._envs)
        self.single_action_space = action_choice(self._envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._all = np.ones(self.num_envs, np.bool_)

    @functools.cached_property
    def envs(self) -> list[SubEnv]:
        """Each env, to ask but not to step."""
        spaces = {"observation_space": self.single_observation_space, "action_space": self.single_action_space}
        alike = {**spaces, "render_mode": self.render_mode, "spec": self.spec}
        return [SubEnv(self._envs, env, **alike) for env in range(self.num_envs)]

    @property
    def autoreset_mode(self) -> AutoresetMode:
        return AutoresetMode(self.metadata["autoreset_mode"])

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Env `n` gets `seed + n`, or its entry of a list. The option `reset_mask` picks the envs to reset."""
        fields = reset_fields(options, ["reset_mask"])
        chosen = np.asarray((options or {}).get("reset_mask", self._all), np.bool_)
        given = self._seed_of_each(seed)
        if chosen.shape != (self.num_envs,) or len(given) != self.num_envs:
            raise InputError(f"A list of seeds or a reset_mask must have one entry for each of {self.num_envs} envs.")
        last = self._envs.last_seeds()
        seeds: list[int | None] = [None] * self.num_envs
        for env in np.flatnonzero(chosen).tolist():
            seeds[env] = choose_seed(given[env], None if last is None else last[env:][:1], self.np_random)
        result = self._envs.reset(seeds, **fields)
        self.closed = False
        for sub_env, asked, played in zip(self.envs, given, seeds, strict=True):
            if played is not None and (asked is not None or last is None):
                sub_env.note_seed(played)
        return result.observations, self._info(result.masks * chosen[:, None], chosen)

    def step(self, actions: Any) -> Step:
        return self._view(self._envs.step(actions, self._restart, following))

    def step_async(self, actions: Any) -> None:
        """The first half of `step`. It returns at once, and the envs play while you do something else."""
        self._envs.send(actions, self._restart, following)

    def step_wait(self, timeout: float | None = None) -> Step:
        """`timeout` replaces the env's own for this wait."""
        if timeout is None:
            return self._view(self._envs.receive())
        with waiting_at_most(self._envs, timeout):
            return self.step_wait()

    def reset_async(self, seed: int | Sequence[int | None] | None = None, options: Info | None = None) -> None:
        self._begin("reset", seed=seed, options=options)

    def reset_wait(self, timeout: float | None = None) -> Any:
        return self._finish(self.reset, timeout)

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Calls a method of each env, or gets an attribute that is no method."""
        members = [getattr(env, name) for env in self.envs]
        return tuple(member(*args, **kwargs) if callable(member) else member for member in members)

    def call_async(self, name: str, *args: Any, **kwargs: Any) -> None:
        self._begin("call", name, *args, **kwargs)

    def call_wait(self, timeout: float | None = None) -> Any:
        return self._finish(self.call, timeout)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """A list or a tuple has a value for each env. Anything else goes to all."""
        each = values if isinstance(values, list | tuple) else [values] * self.num_envs
        if len(each) != self.num_envs:
            raise InputError(f"A list of values must have one for each of {self.num_envs} envs, not {len(each)}.")
        for env, value in zip(self.envs, each, strict=True):
            env.assign(name, value)

    def restore(self, snapshot: bytes) -> tuple[Observation, Info]:
        result = self._envs.restore(snapshot)
        self.closed = False
        return result.observations, self._info(result.masks, self._all)

    def action_masks(self) -> Flags:
        return self._envs.result.masks.astype(np.bool_)

    def render(self) -> tuple[Any, ...]:
        return self.call("render")

    def close_extras(self, **kwargs: Any) -> None:
        self._envs.close()

    def __enter__(self) -> "GymVectorEnv":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _begin(self, method: str, /, *args: Any, **kwargs: Any) -> None:
        """Only steps are worth overlapping, so the others are done when they are waited for."""
        if self._put_off is not None:
            raise InputError(f"Call {self._put_off[0]}_wait before {method}_async.")
        self._put_off = method, args, kwargs

    def _finish(self, method: Callable[..., Any], timeout: float | None) -> Any:
        if self._put_off is None or self._put_off[0] != method.__name__:
            raise InputError(f"Call {method.__name__}_async before {method.__name__}_wait.")
        with waiting_at_most(self._envs, timeout):
            (_, args, kwargs), self._put_off = self._put_off, None
            return method(*args, **kwargs)

    def _seed_of_each(self, seed: Any) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if np.ndim(seed) == 1:
            return list(seed)
        first = check_seed(seed)
        super().reset(seed=first)
        return [(first + env) % SEED_COUNT for env in range(self.num_envs)]

    def _view(self, result: StepResult) -> Step:
        info = self._info(result.masks, self._all)
        ended = result.terminated | result.truncated
        if ended.any():
            info |= self._endings(result, ended)
        return result.observations, result.rewards.astype(np.float64), result.terminated, result.truncated, info

    def _info(self, masks: NDArray[np.int8], present: Flags, *, is_final: bool = False) -> Info:
        result = self._envs.result
        info = _entry("action_mask", masks, present)
        if self._envs.has_skills:
            info |= _entry("ticks_passed", result.ticks_passed.astype(np.int64) * present, present)
        if self._envs.is_taught:
            info |= _entry("teacher_action", result.advice.astype(np.int64) * present * (not is_final), present)
        return info

    def _endings(self, result: StepResult, ended: Flags) -> Info:
        outcome = _entry("score", result.scores, ended)
        for env, stats in enumerate(self.final_stats):
            if stats is not None:
                self._add_info(outcome, {"stats": stats_for_info(stats)}, env)
        if self._restart != "sameStep":
            return outcome
        observations = np.full(self.num_envs, None, object)
        for row, observation in zip(np.flatnonzero(ended), result.final_observations, strict=True):
            observations[row] = observation
        masks = np.zeros_like(result.masks)
        masks[ended] = result.final_masks
        final_info = self._info(masks, ended, is_final=True) | outcome
        endings = {**_entry("final_obs", observations, ended), "final_info": final_info, "_final_info": ended}
        if self._envs.has_skills:
            # Beside final_info stands the info of the reset, which played no ticks.
            endings["ticks_passed"] = result.ticks_passed.astype(np.int64) * ~ended
        return endings
