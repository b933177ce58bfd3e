from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marchland._pipe import Bytes

Layout = Sequence[tuple[str, np.dtype[Any], int]]


def read_layout(given: list[list[Any]]) -> Layout:
    """The name and type of each array, and the size of its rows or 0. See src/node/python/step-result.ts."""
    return [(name, np.dtype(dtype), columns[0] if columns else 0) for name, dtype, *columns in given]


class StepResult:
    """What one reset, step or restore gave. Nothing writes to its arrays again."""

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
    advice: NDArray[np.int32]

    # One entry for each agent of the envs that have terminated or been truncated.
    final_observations: NDArray[Any]
    final_masks: NDArray[np.int8]

    def __init__(self, parts: list[Bytes], layout: Layout) -> None:
        self.__dict__ = {
            name: part.view(dtype).reshape(-1, columns) if columns else part.view(dtype)
            for (name, dtype, columns), part in zip(layout, parts, strict=True)
        }
