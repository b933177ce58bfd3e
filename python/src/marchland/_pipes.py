"""Frames over two pipes. src/node/bridge/frames.ts is the other end, and describes them."""

import contextlib
import fcntl
import math
import os
import select
import struct
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]

_HEADER_WORDS = 16
_HEADER = struct.Struct(f"<{_HEADER_WORDS}I")
_USUAL_PIPE_BYTES = 1 << 16
_LARGE_PIPE_BYTES = 1 << 20
_POLL_SECONDS = 0.25


class Pipes:
    """Raises TimeoutError after `timeout` seconds of silence, and EOFError or BrokenPipeError if the other end left."""

    def __init__(self, reading: int, writing: int, timeout: float | None) -> None:
        self._reading = reading
        self._writing = writing
        self._timeout = math.inf if timeout is None else timeout
        self._is_large = False
        self._readable = select.poll()
        self._readable.register(reading, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(writing, select.POLLOUT)
        os.set_blocking(writing, False)

    def write(self, parts: Sequence[bytes]) -> None:
        sizes = [len(parts), *map(len, parts)]
        left = memoryview(b"".join([_HEADER.pack(*sizes, *[0] * (_HEADER_WORDS - len(sizes))), *parts]))
        while left:
            try:
                left = left[os.write(self._writing, left) :]
            except BlockingIOError:
                self._wait(self._writable)

    def read(self) -> list[Bytes]:
        """Each part lands in a new array of its own, so keeping one costs no copy and holds on to no other."""
        header = np.empty(_HEADER.size, np.uint8)
        self._fill([header], _HEADER.size)
        count, *sizes = _HEADER.unpack(header.data)
        parts = [np.empty(size, np.uint8) for size in sizes[:count]]
        total = sum(sizes[:count])
        if total > _USUAL_PIPE_BYTES and not self._is_large:
            self._enlarge()
        self._fill(parts.copy(), total)
        return parts

    def close(self) -> None:
        os.close(self._reading)
        os.close(self._writing)

    def _fill(self, left: list[Any], missing: int) -> None:
        while True:
            self._wait(self._readable)
            count = os.readv(self._reading, left)
            if count == missing:
                return
            if count == 0:
                raise EOFError
            missing -= count
            while count >= len(left[0]):
                count -= len(left.pop(0))
            left[0] = left[0][count:]

    def _wait(self, poll: "select.poll") -> None:
        # Short waits are added up, so that time spent suspended, as by Ctrl-Z, does not count.
        waited = 0.0
        while not poll.poll(1000 * min(_POLL_SECONDS, self._timeout)):
            waited += _POLL_SECONDS
            if waited >= self._timeout:
                raise TimeoutError

    def _enlarge(self) -> None:
        """Only for large frames, since Linux limits the total size of a user's pipes."""
        self._is_large = True
        if sys.platform == "linux":
            with contextlib.suppress(PermissionError):
                fcntl.fcntl(self._reading, fcntl.F_SETPIPE_SZ, _LARGE_PIPE_BYTES)
