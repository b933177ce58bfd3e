"""Marchland's two games, CogsGuard and Empire, for Gymnasium and PettingZoo. Importing it registers their ids."""

import gymnasium

from marchland._aec_env import env
from marchland._batch import Batch, make_batch
from marchland._errors import EngineError, EngineTimeoutError, InputError, MarchlandError, NodeError, PolicyError
from marchland._evaluate import PolicySetup, evaluate
from marchland._gym_env import GymEnv
from marchland._parallel_env import ParallelGame, parallel_env
from marchland._replay import Replay
from marchland._vector_env import GymVectorEnv

__all__ = [
    "Batch",
    "EngineError",
    "EngineTimeoutError",
    "GymEnv",
    "GymVectorEnv",
    "InputError",
    "MarchlandError",
    "NodeError",
    "ParallelGame",
    "PolicyError",
    "PolicySetup",
    "Replay",
    "env",
    "evaluate",
    "make_batch",
    "parallel_env",
]

for _id, _defaults in {
    "marchland/CogsGuard-v0": {"game": "cogsguard", "teammates": "marshal"},
    "marchland/Empire-v0": {"game": "empire"},
}.items():
    gymnasium.register(_id, "marchland:GymEnv", vector_entry_point="marchland:GymVectorEnv", kwargs=_defaults)
