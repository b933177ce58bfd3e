import functools
import os
import sys
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from marchland._config import reset_fields
from marchland._engine_batch import EngineBatch
from marchland._errors import InputError
from marchland._options import options_of_one_env
from marchland._seeds import branch_off, choose_seed
from marchland._spaces import action_choice, masked_observation, observation_box
from marchland._step_result import StepResult
from marchland._views import RENDER_FPS, RENDER_MODES, OneEnvView, check_render_mode, draw

Observation = Any
"""A dict of `observation` and `action_mask`, or with `mask_in_info` the array alone."""
Observations = dict[str, Observation]
Infos = dict[str, dict[str, Any]]

_HOME_AND_CLEAR = "\x1b[H\x1b[2J"


class ParallelGame(OneEnvView, ParallelEnv[str, Observation, Any]):
    """A game in PettingZoo's parallel API. Agent number 3 is "agent_3"."""

    _mask_in_info = False
    # SuperSuit vectorises an env by copying it after a reset, and resets the copies without a seed. So copies of an env
    # that has not played since are numbered, and all but the first then branch off to seeds of their own.
    _copies: int | None = None
    _branch: tuple[int, ...] = ()
    _pid = 0

    def __init__(
        self,
        game: str,
        render_mode: str | None = None,
        *,
        max_cycles: int | None = None,
        mask_in_info: bool = False,
        **config: Any,
    ) -> None:
        self.render_mode = render_mode if render_mode == "human" else check_render_mode(render_mode)
        config = options_of_one_env(game, config)
        if max_cycles is not None:
            if config.get("step_limit") not in (None, max_cycles):
                raise InputError("max_cycles is another name of step_limit. Give only one of the two.")
            config["step_limit"] = max_cycles
        self._envs = envs = EngineBatch(game, 1, **config)
        modes = ["human", *RENDER_MODES]
        self.metadata = {"name": f"marchland_{envs.game}_v0", "render_modes": modes, "render_fps": RENDER_FPS}
        self._rows = {f"agent_{agent}": row for row, agent in enumerate(envs.controlled)}
        self._mask_in_info = mask_in_info
        self.possible_agents = list(self._rows)
        self.agents: list[str] = []
        space_of = observation_box if mask_in_info else masked_observation
        self.observation_spaces = {agent: space_of(envs) for agent in self._rows}
        self.action_spaces = {agent: action_choice(envs) for agent in self._rows}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @functools.cached_property
    def np_random(self) -> np.random.Generator:
        """For wrappers such as frame skips. It follows from the episode's seed, and the game never draws from it."""
        return np.random.default_rng(self._envs.seeds)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observations, Infos]:
        chosen = choose_seed(seed, self._envs.last_seeds(), np.random.default_rng())
        if seed is None and any(self._branch):
            chosen = branch_off(chosen, self._branch)
        result = self._envs.reset([chosen], **reset_fields(options, keys=self._envs.config))
        self._copies, self._branch, self._pid = 0, (), os.getpid()
        return self._begin(result)

    def restore(self, snapshot: bytes) -> tuple[Observations, Infos]:
        result = self._envs.restore(snapshot)
        self._copies, self._branch = None, ()
        return self._begin(result)

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        before = self._envs.result
        if not self.agents and isinstance(actions, Mapping) and not actions:
            # As in PettingZoo's own envs. SuperSuit's black death learns of the end only from this step.
            return {}, {}, {}, {}, {}
        result = self._envs.step(self._in_order(actions))
        self._copies, self._branch = None, ()
        rows = {agent: self._rows[agent] for agent in self.agents}
        is_over, is_cut_off = bool(result.terminated[0]), bool(result.truncated[0])
        terminations = {agent: is_over or not result.playing[row] for agent, row in rows.items()}
        # A cut-off is flagged for all, even for a seat that fell in that very step. RLlib needs one flag to be whole.
        truncations = dict.fromkeys(rows, is_cut_off)
        rewards = {agent: float(result.rewards[row]) for agent, row in rows.items()}
        observations, infos = self._view(result)
        self.agents = [agent for agent in rows if not (terminations[agent] or is_cut_off)]
        stats = self.stats() if len(self.agents) < len(rows) else None
        for agent, row in rows.items():
            if terminations[agent] or is_cut_off:
                infos[agent] |= {"score": float(result.scores[row]), "stats": stats}
            if not result.playing[row]:
                # The engine shows zeros to a seat that is out, which PettingZoo takes for a fault.
                observations[agent] = self._observation(before.observations[row].copy(), result.masks[row])
        return observations, rewards, terminations, truncations, infos

    def render(self) -> Any:
        if self.render_mode != "human":
            return draw(self._envs, 0, self.render_mode)
        is_terminal = sys.stdout.isatty()
        print(_HOME_AND_CLEAR * is_terminal + self._envs.ask("text", colour=is_terminal), flush=True)
        return None

    def close(self) -> None:
        self._envs.close()

    def __getstate__(self) -> dict[str, Any]:
        if self._copies is None:
            return self.__dict__
        # Forked processes all count on from the same number.
        fork = () if self._pid == os.getpid() else (os.getpid(),)
        state = {**self.__dict__, "_copies": 0, "_branch": (*self._branch, *fork, self._copies)}
        self._copies += 1
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__({**state, "_pid": os.getpid()})

    def _observation(self, observation: Any, mask: Any) -> Observation:
        return observation if self._mask_in_info else {"observation": observation, "action_mask": mask}

    def _check_action(self, agent: str, action: object) -> None:
        is_id = isinstance(action, int | np.integer) and not isinstance(action, bool)
        if not (is_id and action in range(len(self.shape.actions))):
            self._envs.ask("check", actions=[action if other == agent else 0 for other in self._rows])

    def _begin(self, result: StepResult) -> tuple[Observations, Infos]:
        vars(self).pop("np_random", None)
        has_ended = result.terminated[0] or result.truncated[0]
        self.agents = [agent for agent, row in self._rows.items() if result.playing[row] and not has_ended]
        return self._view(result)

    def _view(self, result: StepResult) -> tuple[Observations, Infos]:
        observations: Observations = {}
        infos: Infos = {}
        for agent in self.agents:
            row = self._rows[agent]
            observations[agent] = self._observation(result.observations[row], result.masks[row])
            infos[agent] = {"teacher_action": int(result.advice[row])} if self._envs.is_taught else {}
            if self._mask_in_info:
                infos[agent]["action_mask"] = result.masks[row]
            if self._envs.has_skills:
                infos[agent]["ticks_passed"] = int(result.ticks_passed[0])
        if self.render_mode == "human":
            self.render()
        return observations, infos

    def _in_order(self, actions: Mapping[str, Any]) -> list[Any]:
        """An agent that is out idles, whatever it is given."""
        if not isinstance(actions, Mapping):
            raise InputError(f'A step takes a dict such as {{"{self.possible_agents[0]}": 0}}, not {actions!r:.60}.')
        for agent in actions:
            if agent not in self._rows:
                raise InputError(f"Unknown agent {agent!r}. Choose from: {', '.join(self.possible_agents)}.")
        for agent in self.agents:
            if agent not in actions:
                raise InputError(f"There is no action for {agent}. Give one for each of env.agents.")
        return [actions[agent] if agent in self.agents else 0 for agent in self._rows]


def parallel_env(game: str, **config: Any) -> ParallelGame:
    """A game in PettingZoo's parallel API, such as `parallel_env("empire", agents=2)`."""
    return ParallelGame(game, **config)
