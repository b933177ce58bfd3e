from typing import Any

from pettingzoo import AECEnv
from pettingzoo.utils.conversions import parallel_to_aec_wrapper
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from marchland._parallel_env import Observation, ParallelGame


class _Turns(parallel_to_aec_wrapper[str, Observation, Any]):
    """Refuses a bad action in its own turn. Kept until the last agent's, it could never be put right."""

    env: ParallelGame

    def step(self, action: Any) -> None:
        if self.agent_selection in self.env.agents:
            self.env._check_action(self.agent_selection, action)
        super().step(action)


def env(game: str, **config: Any) -> AECEnv[str, Observation, Any]:
    """A game in PettingZoo's AEC form: agents choose in turn, and the tick is played after the last."""
    return OrderEnforcingWrapper(_Turns(ParallelGame(game, **config)))
