"""Frames over a two-way pipe. src/node/python/frames.ts is the other end, and describes them."""

import os
import select
import socket
import struct
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marchland._spinner import Spinner

if sys.platform == "win32":
    raise ImportError("Marchland's Python package needs Linux or macOS. On Windows, use it inside WSL.")

Bytes = NDArray[np.uint8]

_HEADER_WORDS = 16
_HEADER = struct.Struct(f"<{_HEADER_WORDS}I")
_BUFFER_BYTES = 1 << 21
_POLL_SECONDS = 0.25
# A small frame arrives whole in one read of this size.
_FIRST_READ_BYTES = 1 << 12
_PADDING = (0,) * _HEADER_WORDS


def frame_of(*parts: bytes) -> bytes:
    return b"".join([_HEADER.pack(len(parts), *map(len, parts), *_PADDING[len(parts) + 1 :]), *parts])


# Most steps are answered with just this.
_EMPTY_ANSWER = frame_of(b"null")


def _wait(poll: "select.poll", timeout: float | None) -> None:
    # Short waits are added up, so that time spent suspended, as by Ctrl-Z, does not count.
    waited = 0.0
    while not poll.poll(1000 * _POLL_SECONDS):
        waited += _POLL_SECONDS
        if timeout is not None and waited >= timeout:
            raise TimeoutError


class Pipe:
    """A socket pair, which carries large frames faster than `os.pipe` does, and has no address for others to reach.

    Raises TimeoutError after `timeout` seconds of silence, and EOFError or ConnectionError if the other end left.
    """

    def __init__(self, own: socket.socket | None = None) -> None:
        """Without its `own` end, it makes both, and `other_end` is for a child."""
        if own is None:
            own, self.other_end = socket.socketpair()
            self.other_end.setblocking(True)
            self.other_end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BUFFER_BYTES)
            own.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BUFFER_BYTES)
        self.spinner: Spinner | None = None
        self.is_torn = False
        """Whether a write was interrupted that may have sent part of a frame."""
        self._whole_bytes = own.getsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF) // 4
        self._own = own
        self._own.setblocking(False)
        self._own.set_inheritable(False)
        self._readable = select.poll()
        self._readable.register(self._own, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(self._own, select.POLLOUT)

    def write(self, frame: bytes, timeout: float | None) -> None:
        self.is_torn = len(frame) > self._whole_bytes
        left = memoryview(frame)
        while left:
            try:
                left = left[self._own.send(left) :]
            except BlockingIOError:
                _wait(self._writable, timeout)
        self.is_torn = False

    def read(self, timeout: float | None) -> tuple[bytes, list[Bytes]]:
        """A message and its arrays. Each array is new, so keeping one holds on to no other."""
        first = self._receive(_FIRST_READ_BYTES, timeout)
        if first == _EMPTY_ANSWER:
            return b"null", []
        while len(first) < _HEADER.size:
            first += self._receive(_FIRST_READ_BYTES, timeout)
        count, *sizes = _HEADER.unpack_from(first)
        if count == 1 and len(first) == _HEADER.size + sizes[0]:
            return first[_HEADER.size :], []
        parts = [np.empty(size, np.uint8) for size in sizes[:count]]
        ahead, left = np.frombuffer(first, np.uint8)[_HEADER.size :], []
        for part in parts:
            taken, ahead = ahead[: part.size], ahead[part.size :]
            part[: taken.size] = taken
            if taken.size < part.size:
                left.append(part[taken.size :])
        if left:
            self._fill(left, sum(map(len, left)), timeout)
        return parts[0].tobytes(), parts[1:]

    def skip_past(self, ending: bytes, timeout: float | None) -> None:
        """Drops all that comes, up to a frame with this ending."""
        tail = b""
        while tail != ending:
            tail = (tail + self._receive(_BUFFER_BYTES, timeout))[-len(ending) :]

    def close(self) -> None:
        self._own.close()

    def _receive(self, most: int, timeout: float | None) -> bytes:
        if self.spinner is None or not self.spinner.wait(self._readable.poll):
            _wait(self._readable, timeout)
        if received := self._own.recv(most):
            return received
        raise EOFError

    def _fill(self, left: list[Any], missing: int, timeout: float | None) -> None:
        while True:
            _wait(self._readable, timeout)
            count = os.readv(self._own.fileno(), left)
            if count == missing:
                return
            if count == 0:
                raise EOFError
            missing -= count
            while count >= len(left[0]):
                count -= len(left.pop(0))
            left[0] = left[0][count:]
