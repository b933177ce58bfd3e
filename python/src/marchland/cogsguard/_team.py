from typing import Any

from marchland._errors import InputError
from marchland._random import PolicyRandom
from marchland.cogsguard._agent import Agent
from marchland.cogsguard._parties import Parties
from marchland.cogsguard._view import View, decode, source_of
from marchland.cogsguard._walker import Walker

RANDOM_WORDS = (0x8957DEF3, 0xA4C02443, 0x3096FE0B, 0x9)
"""The state in which the generator of TypeScript's `Team` starts."""


class Team:
    """Remembers what some agents have seen in one episode, with the map and path finder of the built-in teams.

    `source` is a policy's setup or an env.
    """

    def __init__(self, source: Any) -> None:
        self._source = source_of(source)
        if getattr(self._source.shape, "plain_actions", None) is not None:
            raise InputError('A Team must see every tick, and with the control "skills" it would not. Use decode.')
        self._agents: list[Agent] = []
        self._parties: Parties | None = None

    @property
    def tick(self) -> int:
        """The tick of the latest observations."""
        return self._parties.tick if self._parties else 0

    def observe(self, observations: Any, masks: Any = None) -> list[Agent]:
        """Adds a tick's observations to the map, and gives the agents, which are the same objects at every tick."""
        views = decode(self._source, observations, masks)
        if self._parties is None:
            self._parties = self._start(views)
        else:
            self._read(views)
        self._parties.update()
        for party in self._parties.all:
            for agent in self._agents:
                if agent._walker in party.members:
                    agent._update(party, self._parties.tick)
        return list(self._agents)

    def notes(self) -> list[dict[str, Any]]:
        """Each agent's gear, purpose and route at this tick, for a policy's `notes`."""
        return [agent._note() for agent in self._agents]

    def _start(self, views: list[View]) -> Parties:
        # Chance only undoes jams. A generator of its own leaves the policy's draws as they would be without a team.
        config, random = self._source.config, PolicyRandom(RANDOM_WORDS)
        walkers = [Walker(view) for view in views]
        self._agents = [Agent(index, config, walker, random) for index, walker in enumerate(walkers)]
        return Parties(config, walkers)

    def _read(self, views: list[View]) -> None:
        if len(views) != len(self._agents):
            raise InputError(f"This team has {len(self._agents)} agents, but got {len(views)} observations.")
        if views and views[0].tick < self._agents[0].view.tick:
            raise InputError("These observations are earlier than the last ones. Make a new Team for each episode.")
        for agent, view in zip(self._agents, views, strict=True):
            agent._walker.read(view)
