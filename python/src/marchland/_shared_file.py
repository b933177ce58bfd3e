"""Files in memory, which Python maps and the engines write."""

import ctypes
import mmap
import os
import tempfile

import numpy as np

# The same on Linux and macOS. Python's own mmap cannot choose an address.
_MAP_FIXED = 0x10


def open_shared_file() -> int:
    """It has no name, so nothing is left of it however its processes end."""
    if hasattr(os, "memfd_create"):
        return os.memfd_create("marchland")
    with tempfile.TemporaryFile() as file:
        return os.dup(file.fileno())


def overlay(memory: mmap.mmap, file: int, start: int, end: int) -> tuple[int, int]:
    """Makes the whole pages from `start` to `end` show the same bytes of another file, and returns where they lie.

    The system lets one process at a time write to a file. So each worker has its own, and yet all fill one array.
    """
    first, last = -(-start // mmap.PAGESIZE) * mmap.PAGESIZE, end // mmap.PAGESIZE * mmap.PAGESIZE
    if first >= last:
        return start, start
    os.ftruncate(file, len(memory))
    address = np.frombuffer(memory, np.uint8).ctypes.data + first
    call = ctypes.CDLL(None, use_errno=True).mmap
    call.restype = ctypes.c_void_p
    call.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int, ctypes.c_int, ctypes.c_int, ctypes.c_long]
    access = mmap.PROT_READ | mmap.PROT_WRITE
    if call(address, last - first, access, mmap.MAP_SHARED | _MAP_FIXED, file, first) != address:
        raise OSError(ctypes.get_errno(), "A worker's shared memory cannot be mapped. Use fewer workers.")
    return first, last
