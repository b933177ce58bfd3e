"""The memory into which engines write each step's arrays. src/node/python/step-result.ts is the other end."""

import itertools
import math
import mmap
import os
import weakref
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from marchland._shared_file import ask_for_huge_pages, overlay, round_up
from marchland._step_result import StepResult

_CACHE_LINE = 64
# Smaller observations are copied faster than they are lent.
_LEAST_LENT_BYTES = 1 << 16
_LEAST_HUGE_BYTES = 1 << 18
# One for the latest result, one for the step that is being played, and one for a caller that keeps the one before.
_LENT_PLACES = 3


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
        blocks = [round_up(count * sum(sizes), _CACHE_LINE) + _CACHE_LINE for count in counts]
        *self._blocks, end = itertools.accumulate(blocks, initial=_CACHE_LINE)
        self._counts = counts
        self._env_bytes = agents * math.prod(row_shape) * np.dtype(row_type).itemsize
        size = sum(counts) * self._env_bytes
        lent = _LENT_PLACES if copy and size >= _LEAST_LENT_BYTES else 0
        self._places = [end + place * round_up(size, _CACHE_LINE) for place in range(1 + lent)]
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

    def share_of(self, worker: int, file: int) -> dict[str, Any]:
        """Where a worker writes. Of several, each has a `file` of its own for most of its observations."""
        starts = [place + sum(self._counts[:worker]) * self._env_bytes for place in self._places]
        size = self._counts[worker] * self._env_bytes
        share: dict[str, Any] = {"offset": self._blocks[worker], "observations": starts}
        if len(self._counts) > 1:
            spans = [overlay(self.memory, file, start, start + size) for start in starts]
            share["own"] = {"descriptor": file, "spans": spans}
        # A caller that keeps no array takes turns between the first two places that are lent.
        for start in (starts[1:3] or starts) if size >= _LEAST_HUGE_BYTES else []:
            ask_for_huge_pages(file, start, start + size)
        return share

    def ring(self) -> None:
        """Tells engines that wait awake of a request. Each has a byte before its block, which its results clear."""
        for block in self._blocks:
            self.memory[block - 1] = 1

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
