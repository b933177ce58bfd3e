from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from marchland._engine_batch import EngineBatch
from marchland._errors import InputError
from marchland._seeds import choose_seed
from marchland._spaces import action_choice, masked_observation
from marchland._step_result import StepResult
from marchland._views import RENDER_FPS, RENDER_MODES, OneEnvView, check_render_mode, draw

Observation = dict[str, NDArray[Any]]
Observations = dict[str, Observation]
Infos = dict[str, dict[str, Any]]


class ParallelGame(OneEnvView, ParallelEnv[str, Observation, Any]):
    """A game in PettingZoo's parallel API. Agent number 3 is "agent_3"."""

    def __init__(self, game: str, render_mode: str | None = None, **config: Any) -> None:
        self.render_mode = check_render_mode(render_mode)
        self._envs = envs = EngineBatch(game, 1, **config)
        self.metadata = {"name": f"marchland_{envs.game}_v0", "render_modes": RENDER_MODES, "render_fps": RENDER_FPS}
        self._rows = {f"agent_{agent}": row for row, agent in enumerate(envs.controlled)}
        self.possible_agents = list(self._rows)
        self.agents: list[str] = []
        self.observation_spaces = {agent: masked_observation(envs) for agent in self._rows}
        self.action_spaces = {agent: action_choice(envs) for agent in self._rows}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observations, Infos]:
        return self._begin(self._envs.reset([choose_seed(seed, self._envs.seeds, np.random.default_rng())]))

    def restore(self, snapshot: bytes) -> tuple[Observations, Infos]:
        return self._begin(self._envs.restore(snapshot))

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        before = self._envs.result
        result = self._envs.step(self._in_order(actions))
        rows = {agent: self._rows[agent] for agent in self.agents}
        is_over, is_cut_off = bool(result.terminated[0]), bool(result.truncated[0])
        terminations = {agent: is_over or not result.playing[row] for agent, row in rows.items()}
        # A cut-off is flagged for all, even for a seat that fell in that very step. RLlib needs one flag to be whole.
        truncations = dict.fromkeys(rows, is_cut_off)
        rewards = {agent: float(result.rewards[row]) for agent, row in rows.items()}
        observations, infos = self._view(result)
        self.agents = [agent for agent in rows if not (terminations[agent] or is_cut_off)]
        for agent, row in rows.items():
            if terminations[agent] or is_cut_off:
                infos[agent]["score"] = float(result.scores[row])
            if not result.playing[row]:
                # The engine shows zeros to a seat that is out, which PettingZoo takes for a fault.
                observations[agent]["observation"] = before.observations[row].copy()
        return observations, rewards, terminations, truncations, infos

    def render(self) -> Any:
        return draw(self._envs, 0, self.render_mode)

    def close(self) -> None:
        self._envs.close()

    def _check_action(self, agent: str, action: object) -> None:
        is_id = isinstance(action, int | np.integer) and not isinstance(action, bool)
        if not (is_id and action in range(len(self.shape.actions))):
            self._envs.ask("check", actions=[action if other == agent else 0 for other in self._rows])

    def _begin(self, result: StepResult) -> tuple[Observations, Infos]:
        has_ended = result.terminated[0] or result.truncated[0]
        self.agents = [agent for agent, row in self._rows.items() if result.playing[row] and not has_ended]
        return self._view(result)

    def _view(self, result: StepResult) -> tuple[Observations, Infos]:
        observations: Observations = {}
        infos: Infos = {}
        for agent in self.agents:
            row = self._rows[agent]
            observations[agent] = {"observation": result.observations[row], "action_mask": result.masks[row]}
            infos[agent] = {"teacher_action": int(result.advice[row])} if self._envs.is_taught else {}
            if self._envs.has_skills:
                infos[agent]["ticks_passed"] = int(result.ticks_passed[0])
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
