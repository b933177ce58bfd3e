"""Marchland's two games, CogsGuard and Empire, for Gymnasium and PettingZoo. Importing it registers their ids."""

from marchland import cogsguard, empire
from marchland._batch import Batch, make_batch
from marchland._dataset import Dataset
from marchland._errors import EngineError, EngineTimeoutError, InputError, MarchlandError, NodeError, PolicyError
from marchland._evaluate import evaluate
from marchland._node import IS_ENGINES_COPY
from marchland._record import record
from marchland._replay import Replay
from marchland._run import run
from marchland._setup import PolicySetup
from marchland._views import Stage

__all__ = [
    "Batch",
    "Dataset",
    "EngineError",
    "EngineTimeoutError",
    "GymEnv",
    "GymVectorEnv",
    "InputError",
    "MarchlandError",
    "NodeError",
    "ParallelGame",
    "ParallelTextEnv",
    "PolicyError",
    "PolicySetup",
    "Replay",
    "Stage",
    "TextEnv",
    "cogsguard",
    "empire",
    "env",
    "evaluate",
    "make_batch",
    "parallel_env",
    "parallel_text_env",
    "record",
    "run",
    "text_env",
]

try:
    import gymnasium

    from marchland._aec_env import env
    from marchland._gym_env import GymEnv
    from marchland._parallel_env import ParallelGame, parallel_env
    from marchland._text_env import TextEnv, text_env
    from marchland._text_parallel_env import ParallelTextEnv, parallel_text_env
    from marchland._vector_env import GymVectorEnv
except ImportError:
    # A policy file needs NumPy alone.
    if not IS_ENGINES_COPY:
        raise
    __all__ = [_name for _name in __all__ if _name in globals()]
else:
    for _id, _defaults in {
        "marchland/CogsGuard-v0": {"game": "cogsguard", "teammates": "marshal"},
        "marchland/Empire-v0": {"game": "empire"},
    }.items():
        gymnasium.register(_id, "marchland:GymEnv", vector_entry_point="marchland:GymVectorEnv", kwargs=_defaults)
    for _id, _game in {"marchland/CogsGuardText-v0": "cogsguard", "marchland/EmpireText-v0": "empire"}.items():
        gymnasium.register(_id, "marchland:TextEnv", kwargs={"game": _game})
