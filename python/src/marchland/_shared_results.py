"""The memory into which engines write each step's arrays. src/node/python/step-result.ts is the other end."""

import itertools
import math
import mmap
import os
import weakref
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from marchland._shared_file import overlay
from marchland._step_result import StepResult

BELL = 0
"""The byte that Python sets once it has sent a request, for an engine that waits awake. Each result clears it."""

_CACHE_LINE = 64
# Smaller observations are copied faster than they are lent.
_LEAST_LENT_BYTES = 1 << 16
# One for the latest result, one for the step that is being played, and one for a caller that keeps the one before.
_LENT_PLACES = 3


def _aligned(size: int) -> int:
    return -(-size // _CACHE_LINE) * _CACHE_LINE


def _nothing() -> None:
    return None


class SharedResults:
    """Gives each result arrays that never change, mostly without copying the observations.

    Those go to one of several places, and the caller's array is a view of that place. It is written again only once the
    array and all its views are gone. While the caller holds them all, observations are copied from place 0.
    """

    def __init__(
        self, file: int, layout: Sequence[list[Any]], counts: Sequence[int], row_shape: tuple[int, ...], *, copy: bool
    ) -> None:
        """`layout` has the name, type, rows an env and any columns of each array, with the observations last.

        `counts` are the envs of each worker. Each writes its other arrays as one block, which is faster than apart.
        """
        *others, (_, row_type, agents, _) = layout
        sizes = [math.prod(shape) * np.dtype(dtype).itemsize for _, dtype, *shape in others]
        blocks = [_aligned(count * sum(sizes)) for count in counts]
        *self._blocks, end = itertools.accumulate(blocks, initial=_CACHE_LINE)
        self._counts = counts
        self._env_bytes = agents * math.prod(row_shape) * np.dtype(row_type).itemsize
        size = sum(counts) * self._env_bytes
        lent = _LENT_PLACES if copy and size >= _LEAST_LENT_BYTES else 0
        self._places = [end + place * _aligned(size) for place in range(1 + lent)]
        os.ftruncate(file, self._places[-1] + size)
        self.memory = mmap.mmap(file, 0)
        self._observations = np.ndarray((sum(counts) * agents, *row_shape), row_type, self.memory, end)
        # By name: each worker's part of that array.
        self._parts = {
            name: [
                np.ndarray((count * rows, *columns), dtype, self.memory, block + count * sum(sizes[:at]))
                for block, count in zip(self._blocks, counts, strict=True)
            ]
            for at, (name, dtype, rows, *columns) in enumerate(others)
        }
        self._reused = None if copy else {name: np.concatenate(parts) for name, parts in self._parts.items()}
        # For each place from 1 on: a weak reference to the array that has it.
        self._loans: list[Callable[[], object]] = [_nothing] * lent
        _all.add(self)

    def share_of(self, worker: int, own_file: int | None) -> dict[str, Any]:
        """Where a worker writes. Most of its observations go to its own file, if it has one."""
        starts = [place + sum(self._counts[:worker]) * self._env_bytes for place in self._places]
        share = {"offset": self._blocks[worker], "observations": starts}
        if own_file is None:
            return share
        size = self._counts[worker] * self._env_bytes
        spans = [overlay(self.memory, own_file, start, start + size) for start in starts]
        return {**share, "own": {"descriptor": own_file, "spans": spans}}

    def free_place(self) -> int:
        for place, loan in enumerate(self._loans, 1):
            if loan() is None:
                return place
        return 0

    def read(self, place: int) -> StepResult:
        if self._reused is not None:
            arrays = {name: np.concatenate(parts, out=self._reused[name]) for name, parts in self._parts.items()}
        elif len(self._counts) == 1:
            arrays = {name: part.copy() for name, (part,) in self._parts.items()}
        else:
            arrays = {name: np.concatenate(parts) for name, parts in self._parts.items()}
        like = self._observations
        if place == 0:
            arrays["observations"] = like.copy() if self._reused is None else like
        else:
            # Every view of this array keeps it alive, as NumPy follows `base` no further than an array over a buffer.
            lent = np.frombuffer(self.memory, like.dtype, like.size, self._places[place])
            self._loans[place - 1] = weakref.ref(lent)
            arrays["observations"] = lent.reshape(like.shape)
        return StepResult(arrays)

    def keep_loans(self) -> None:
        """A forked process has the arrays too, and nobody can tell when it is done with them."""
        self._loans = [_nothing if loan() is None else lambda: True for loan in self._loans]


_all: "weakref.WeakSet[SharedResults]" = weakref.WeakSet()


def _keep_all_loans() -> None:
    for results in list(_all):
        results.keep_loans()


os.register_at_fork(before=_keep_all_loans)
