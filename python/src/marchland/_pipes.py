"""Frames over two pipes. src/node/bridge/frames.ts is the other end, and describes them."""

import contextlib
import os
import select
import struct
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

if sys.platform == "win32":
    raise ImportError("Marchland's Python package needs Linux or macOS. On Windows, use it inside WSL.")

import fcntl

Bytes = NDArray[np.uint8]

_HEADER_WORDS = 16
_HEADER = struct.Struct(f"<{_HEADER_WORDS}I")
_USUAL_PIPE_BYTES = 1 << 16
_LARGE_PIPE_BYTES = 1 << 20
_POLL_SECONDS = 0.25


def _wait(poll: "select.poll", timeout: float | None) -> None:
    # Short waits are added up, so that time spent suspended, as by Ctrl-Z, does not count.
    waited = 0.0
    while not poll.poll(1000 * _POLL_SECONDS):
        waited += _POLL_SECONDS
        if timeout is not None and waited >= timeout:
            raise TimeoutError


class Pipes:
    """Raises TimeoutError after `timeout` seconds of silence, and EOFError or BrokenPipeError if the other end left."""

    def __init__(self, reading: int, writing: int) -> None:
        self._reading = reading
        self._writing = writing
        self._is_large = False
        self._readable = select.poll()
        self._readable.register(reading, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(writing, select.POLLOUT)
        os.set_blocking(writing, False)

    def write(self, parts: Sequence[bytes], timeout: float | None) -> None:
        sizes = [len(parts), *map(len, parts)]
        left = memoryview(b"".join([_HEADER.pack(*sizes, *[0] * (_HEADER_WORDS - len(sizes))), *parts]))
        while left:
            try:
                left = left[os.write(self._writing, left) :]
            except BlockingIOError:
                _wait(self._writable, timeout)

    def read(self, timeout: float | None) -> list[Bytes]:
        """Each part lands in a new array of its own, so keeping one costs no copy and holds on to no other."""
        header = np.empty(_HEADER.size, np.uint8)
        self._fill([header], _HEADER.size, timeout)
        count, *sizes = _HEADER.unpack(header.data)
        parts = [np.empty(size, np.uint8) for size in sizes[:count]]
        total = sum(sizes[:count])
        if total > _USUAL_PIPE_BYTES and not self._is_large:
            self._enlarge()
        self._fill(parts.copy(), total, timeout)
        return parts

    def close(self) -> None:
        os.close(self._reading)
        os.close(self._writing)

    def _fill(self, left: list[Any], missing: int, timeout: float | None) -> None:
        while True:
            _wait(self._readable, timeout)
            count = os.readv(self._reading, left)
            if count == missing:
                return
            if count == 0:
                raise EOFError
            missing -= count
            while count >= len(left[0]):
                count -= len(left.pop(0))
            left[0] = left[0][count:]

    def _enlarge(self) -> None:
        """Only for large frames, since Linux limits the total size of a user's pipes."""
        self._is_large = True
        if sys.platform == "linux":
            with contextlib.suppress(PermissionError):
                fcntl.fcntl(self._reading, fcntl.F_SETPIPE_SZ, _LARGE_PIPE_BYTES)
