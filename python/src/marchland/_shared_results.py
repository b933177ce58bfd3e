"""The memory into which engines write each step's arrays. src/node/python/step-result.ts is the other end."""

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
        self, file: int, layout: Sequence[list[Any]], count: int, row_shape: tuple[int, ...], *, copy: bool
    ) -> None:
        """`layout` has the name, type, rows an env and any columns of each array, with the observations last."""
        shapes = [(rows * count, *columns) for _, _, rows, *columns in layout]
        shapes[-1] = (shapes[-1][0], *row_shape)
        types = [np.dtype(dtype) for _, dtype, *_ in layout]
        self._sizes = [math.prod(shape) * dtype.itemsize for shape, dtype in zip(shapes, types, strict=True)]
        *self._offsets, end = np.cumsum([_CACHE_LINE, *self._sizes[:-1]]).tolist()
        lent = _LENT_PLACES if copy and self._sizes[-1] >= _LEAST_LENT_BYTES else 0
        self._places = [_aligned(end) + place * _aligned(self._sizes[-1]) for place in range(1 + lent)]
        os.ftruncate(file, self._places[-1] + self._sizes[-1])
        self.memory = mmap.mmap(file, 0)
        self._count = count
        self._copies = copy
        self._views = {
            name: np.ndarray(shape, dtype, self.memory, offset)
            for (name, *_), shape, dtype, offset in zip(
                layout, shapes, types, [*self._offsets, self._places[0]], strict=True
            )
        }
        # For each place from 1 on: a weak reference to the array that has it.
        self._loans: list[Callable[[], object]] = [_nothing] * lent
        _all.add(self)

    def share_of(self, first: int, count: int, own_file: int | None) -> dict[str, Any]:
        """Where the engine with these envs writes. Most of its observations go to its own file, if it has one."""
        *sizes, size = (each // self._count for each in self._sizes)
        offsets = [offset + each * first for offset, each in zip(self._offsets, sizes, strict=True)]
        starts = [place + size * first for place in self._places]
        if own_file is None:
            return {"offsets": offsets, "observations": starts}
        spans = [overlay(self.memory, own_file, start, start + size * count) for start in starts]
        return {"offsets": offsets, "observations": starts, "own": {"descriptor": own_file, "spans": spans}}

    def free_place(self) -> int:
        for place, loan in enumerate(self._loans, 1):
            if loan() is None:
                return place
        return 0

    def read(self, place: int) -> StepResult:
        if not self._copies:
            return StepResult(self._views.copy())
        if place == 0:
            return StepResult({name: view.copy() for name, view in self._views.items()})
        arrays = {name: view.copy() for name, view in self._views.items() if name != "observations"}
        like = self._views["observations"]
        # Every view of this array keeps it alive, since NumPy follows `base` no further than to an array over a buffer.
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
