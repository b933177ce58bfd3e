"""Files in memory, which Python maps and the engines write."""

import contextlib
import ctypes
import mmap
import os
import sys
import tempfile

import numpy as np

# Python's mmap has neither. The first is the same on Linux and macOS, and the second is Linux's.
_MAP_FIXED = 0x10
_MADV_COLLAPSE = 25
_HUGE_PAGE = 1 << 21


def open_shared_file() -> int:
    """It has no name, so nothing is left of it however its processes end."""
    if hasattr(os, "memfd_create"):
        return os.memfd_create("marchland")
    with tempfile.TemporaryFile() as file:
        return os.dup(file.fileno())


def round_up(size: int, unit: int) -> int:
    return -(-size // unit) * unit


def _address_of(memory: mmap.mmap) -> int:
    return int(np.frombuffer(memory, np.uint8).ctypes.data)


def _map_at(address: int, file: int, start: int, end: int) -> None:
    """The address must lie within a mapping of ours, of which this replaces a part."""
    call = ctypes.CDLL(None, use_errno=True).mmap
    call.restype = ctypes.c_void_p
    call.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int, ctypes.c_int, ctypes.c_int, ctypes.c_long]
    access = mmap.PROT_READ | mmap.PROT_WRITE
    if call(address, end - start, access, mmap.MAP_SHARED | _MAP_FIXED, file, start) != address:
        raise OSError(ctypes.get_errno(), "A worker's shared memory cannot be mapped. Use fewer workers.")


def overlay(memory: mmap.mmap, file: int, start: int, end: int) -> tuple[int, int]:
    """Makes the whole pages from `start` to `end` show the same bytes of another file, and returns where they lie.

    The system lets one process at a time write to a file. So each worker has its own, and yet all fill one array.
    """
    first, last = round_up(start, mmap.PAGESIZE), end - end % mmap.PAGESIZE
    if first >= last:
        return start, start
    os.ftruncate(file, len(memory))
    _map_at(_address_of(memory) + first, file, first, last)
    return first, last


def ask_for_huge_pages(file: int, start: int, end: int) -> None:
    """Linux 6.1 and later grant them for a part of a new file, and then write to it nearly twice as fast."""
    if sys.platform != "linux":
        return
    first, last = start - start % _HUGE_PAGE, round_up(end, _HUGE_PAGE)
    os.ftruncate(file, max(last, os.fstat(file).st_size))
    # It takes a mapping that is aligned as the pages are, and a small page in each.
    with contextlib.suppress(OSError), mmap.mmap(-1, last - first + _HUGE_PAGE) as room:
        skipped = -_address_of(room) % _HUGE_PAGE
        _map_at(_address_of(room) + skipped, file, first, last)
        for page in range(skipped, skipped + last - first, _HUGE_PAGE):
            room[page] = 0
        room.madvise(_MADV_COLLAPSE, skipped, last - first)
