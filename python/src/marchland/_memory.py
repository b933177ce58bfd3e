"""How much more this process can hold."""

import contextlib
import os
import re
from pathlib import Path

_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def free_bytes() -> int:
    """Where the system does not tell what is free, all that it has."""
    bounds = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    with contextlib.suppress(OSError):
        bounds += [int(size) * 1024 for size in re.findall(r"MemAvailable: *(\d+)", Path("/proc/meminfo").read_text())]
    for path in _CONTAINER_LIMITS:
        with contextlib.suppress(OSError, ValueError):
            bounds.append(int(Path(path).read_text()))
    return min(bounds)
