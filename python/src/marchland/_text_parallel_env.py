from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from marchland._config import reset_fields
from marchland._errors import InputError
from marchland._options import options_of_one_env
from marchland._text_engine import AnyText, Info, Result, TextEngine, TextView
from marchland._views import RENDER_FPS, RENDER_MODES, check_render_mode

Texts = dict[str, str]
Infos = dict[str, Info]


class ParallelTextEnv(TextView, ParallelEnv[str, str, str]):
    """Several players in text, in PettingZoo's parallel API. A player is named after its first agent, as "agent_3".

    A step lasts until any of them has something to decide. Only those whose info has `is_due` need to answer.
    """

    def __init__(self, game: str, render_mode: str | None = None, seating: str = "agent", **config: Any) -> None:
        self.render_mode = check_render_mode(render_mode)
        self._engine = TextEngine(game, seating, **options_of_one_env(game, config))
        name = f"marchland_{self._engine.game}_text_v0"
        self.metadata = {"name": name, "render_modes": RENDER_MODES, "render_fps": RENDER_FPS}
        self.possible_agents = [f"agent_{player['agents'][0]}" for player in self._engine.briefing["players"]]
        self.agents: list[str] = []
        self._due: list[str] = []
        self.observation_spaces = {agent: AnyText() for agent in self.possible_agents}
        self.action_spaces = {agent: AnyText() for agent in self.possible_agents}

    @property
    def rules(self) -> Texts:
        """By player: the game's rules under the present episode's config, its commands, and how to answer."""
        return self._briefed("rules")

    @property
    def tools(self) -> dict[str, list[dict[str, Any]]]:
        """By player: the commands, each with a `name`, a `description` and a JSON schema of its `parameters`."""
        return deepcopy(self._briefed("tools"))

    def observation_space(self, agent: str) -> spaces.Space[str]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[str]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Info | None = None) -> tuple[Texts, Infos]:
        return self._begin(self._engine.reset(seed, np.random.default_rng(), **reset_fields(options, keys=self.config)))

    def restore(self, snapshot: bytes) -> tuple[Texts, Infos]:
        return self._begin(self._engine.restore(snapshot))

    def step(
        self, actions: Mapping[str, str]
    ) -> tuple[Texts, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        answers = self._in_order(actions)
        if self._engine.has_begun and not self.agents and not actions:
            return {}, {}, {}, {}, {}  # As in PettingZoo's own envs.
        result = self._engine.step(answers)
        players = self._players(result)
        observations, infos = self._view(result)
        rewards = {agent: float(own["reward"]) for agent, own in players.items()}
        terminations = {agent: not own["isPlaying"] for agent, own in players.items()}
        truncations = dict.fromkeys(players, bool(result["truncated"]))
        self._drop_finished(result)
        return observations, rewards, terminations, truncations, infos

    def _briefed(self, key: str) -> dict[str, Any]:
        players = zip(self.possible_agents, self._engine.briefing["players"], strict=True)
        return {agent: own[key] for agent, own in players}

    def _players(self, result: Result) -> dict[str, Any]:
        return {agent: result["players"][self.possible_agents.index(agent)] for agent in self.agents}

    def _drop_finished(self, result: Result) -> None:
        players = self._players(result)
        self.agents = [agent for agent, own in players.items() if own["isPlaying"] and not result["truncated"]]
        self._due = [agent for agent, own in players.items() if own["isDue"]]

    def _begin(self, result: Result) -> tuple[Texts, Infos]:
        self.agents = list(self.possible_agents)
        self._drop_finished(result)
        return self._view(result)

    def _view(self, result: Result) -> tuple[Texts, Infos]:
        players = self._players(result)
        infos = {
            agent: self._engine.info(result, self.possible_agents.index(agent)) | {"is_due": own["isDue"]}
            for agent, own in players.items()
        }
        return {agent: own["observation"] for agent, own in players.items()}, infos

    def _in_order(self, actions: Mapping[str, str]) -> list[str]:
        if not isinstance(actions, Mapping):
            example = f'{{"{self.possible_agents[0]}": "wait"}}'
            raise InputError(f"A step takes a dict such as {example}, not {actions!r:.60}.")
        for agent in actions:
            if agent not in self.possible_agents:
                raise InputError(f"Unknown agent {agent!r}. Choose from: {', '.join(self.possible_agents)}.")
        for agent in self._due:
            if agent not in actions:
                raise InputError(f"There is no answer for {agent}. Give one for each player whose info has is_due.")
        return [actions.get(agent, "") for agent in self.possible_agents]


def parallel_text_env(game: str, **config: Any) -> ParallelTextEnv:
    """A player in text for each agent, in PettingZoo's parallel API, such as `parallel_text_env("cogsguard")`."""
    return ParallelTextEnv(game, **config)
