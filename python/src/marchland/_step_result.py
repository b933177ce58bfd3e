from typing import Any

import numpy as np
from numpy.typing import NDArray


class StepResult:
    """What one reset, step or restore gave. Nothing writes to its arrays again, unless `copy` is False."""

    # One entry an env.
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    seeds: NDArray[np.uint32]
    ticks_passed: NDArray[np.uint32]  # With skills alone.

    # One entry an agent.
    observations: NDArray[Any]
    masks: NDArray[np.int8]
    rewards: NDArray[np.float32]
    playing: NDArray[np.bool_]
    scores: NDArray[np.float64]
    advice: NDArray[np.int32]  # With a teacher alone.

    # One entry for each agent of the envs that have terminated or been truncated, if any have.
    final_observations: NDArray[Any]
    final_masks: NDArray[np.int8]

    # One entry an env, in the first result of a copy, if any have. Otherwise the engines are asked.
    final_stats: list[dict[str, Any] | None]
    final_states: NDArray[np.float32]

    def __init__(self, arrays: dict[str, NDArray[Any]]) -> None:
        self.__dict__ = arrays
